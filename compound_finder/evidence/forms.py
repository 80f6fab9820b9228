"""The spellings that a compound has in the corpus, and which of them to show."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from compound_finder.core.arrays import Array, RowCounter, run_starts, tally
from compound_finder.core.tags import WordClass, class_of, is_hyphen, is_modifier, is_noun
from compound_finder.corpus.view import ShardView
from compound_finder.corpus.vocabulary import Vocabulary
from compound_finder.discovery.matching import Matches
from compound_finder.english.linking import PREPOSITIONS
from compound_finder.english.word_lists import STOPS

_PLAIN_CASE_WEIGHT = 20  # outside running text, capitals say little
_FAIR_SHARE = 1 / 30  # of the uses, for a singular to be shown: cells mostly come in numbers
_PLURAL_MODIFIER_WEIGHT = 5  # a plural that stays so as a modifier is fixed: human rights law
_LONGEST_HEADING = 15  # tokens
_SENTENCE_ENDS = [*STOPS, ":", ";", '"']
IN_RUNNING_TEXT, _AS_HEAD = 1, 2
_JOINTS = np.array(["", " "], object)


def spelled(view: ShardView, found: Matches) -> list[Array]:
    """For each size of match, rows of the phrase, how it is used, and then a code for each token.

    That is 0 for a joining hyphen, and otherwise twice the spelling's number from 1, plus 1 if no space comes before.
    """
    size = found.last - found.first + 1
    use = _is_in_running_text(view, found.first) * IN_RUNNING_TEXT | _is_head(view.tag, found.last) * _AS_HEAD
    groups = []
    for each in np.unique(size).tolist():
        rows = size == each
        tokens = found.first[rows, None] + np.arange(each)
        spelling, hyphen = view.spelling_at(tokens), is_hyphen(view.tag[tokens])
        code = 2 * (spelling + np.int32(1))
        code[:, 1:] += hyphen[:, :-1] | _touches(view, tokens, spelling, hyphen)
        groups.append(np.column_stack([found.phrase[rows], use[rows], np.where(hyphen, 0, code)]).astype(np.int32))
    return groups


def _touches(view: ShardView, tokens: Array, spelling: Array, hyphen: Array) -> Array | bool:
    """Whether each token but the first has no space before it. Offsets are only read for odd tokens: 's, a slash."""
    vocabulary = view.vocabulary
    word = vocabulary.word_of[spelling]
    if (hyphen | (vocabulary.is_lexical[word] & (word != vocabulary.find("'s")))).all():
        return False
    starts, ends = view.spans
    return np.asarray(starts[tokens[:, 1:]] == ends[tokens[:, :-1]])


def _is_head(tag: Array, last: Array) -> Array:
    after = tag[np.minimum(last + 1, len(tag) - 1)]
    return ~is_hyphen(after) & ~(is_modifier(tag[last]) & (is_noun(after) | (class_of(after) == WordClass.ADJECTIVE)))


def _is_in_running_text(view: ShardView, first: Array) -> Array:
    """Neither the first word of a sentence nor in a heading, which is short and has no stop."""
    vocabulary = view.vocabulary
    start, stop = view.sentences_around(first)
    opens = (first == start) | ((first == start + 1) & ~vocabulary.is_lexical[view.word[start]])
    has_stop = np.isin(view.word[stop - 1], list(map(vocabulary.find, _SENTENCE_ENDS)))
    return ~opens & (has_stop | (stop - start > _LONGEST_HEADING))


class Form(NamedTuple):
    text: str
    uses: int


@dataclass(frozen=True)
class Forms:
    """Every phrase's spellings, the commonest first, laid end to end."""

    shown: Array  # for each phrase; None if it was not seen
    text: Array
    uses: Array
    edges: Array  # where each phrase's spellings start, and where the last one's end
    # Shares of each phrase's uses in running text, or NaN if it has none:
    capitalised: Array  # every word is
    first_capitalised: Array  # only the first of several is

    def of(self, phrases: Array) -> Iterator[list[Form]]:
        text, uses = self.text.tolist(), self.uses.tolist()
        for start, stop in zip(self.edges[phrases].tolist(), self.edges[phrases + 1].tolist(), strict=True):
            yield list(map(Form, text[start:stop], uses[start:stop]))


class _Table(NamedTuple):
    """A row for each spelling of each phrase."""

    phrase: Array
    text: Array
    uses: Array  # in all, in running text, and as a head
    is_singular: Array
    is_plain: Array
    capitalised: Array
    first_capitalised: Array


class FormCounter:
    def __init__(self, vocabulary: Vocabulary, phrase_count: int) -> None:
        self._vocabulary, self._phrase_count = vocabulary, phrase_count
        self._counters: dict[int, RowCounter] = defaultdict(RowCounter)

    def add(self, groups: list[Array]) -> None:
        for rows in groups:
            self._counters[rows.shape[1]].add(rows)

    def result(self) -> Forms:
        size = self._phrase_count
        shown = np.full(size, None)
        if not self._counters:
            return Forms(shown, shown[:0], shown[:0], np.zeros(size + 1, np.int64), *np.full((2, size), np.nan))
        spellings = np.array(["-", *self._vocabulary.spellings], object)
        parts = [self._table(*counter.result(), spellings) for counter in self._counters.values()]
        table = _by_text(_Table(*map(np.concatenate, zip(*parts, strict=True))))
        phrase, (count, running, _) = table.phrase, table.uses.T

        best = _usual(table)
        shown[phrase[best]] = table.text[best]
        total = np.bincount(phrase, running, size)
        shares = [
            np.bincount(phrase, running * holds, size) / np.where(total > 0, total, np.nan)
            for holds in (table.capitalised, table.first_capitalised)
        ]
        order = np.lexsort((-count, phrase))
        edges = np.searchsorted(phrase[order], np.arange(size + 1))
        return Forms(shown, table.text[order], count[order], edges, *shares)

    def _table(self, rows: Array, count: Array, spellings: Array) -> _Table:
        vocabulary, use = self._vocabulary, rows[:, 1]
        frame = pd.DataFrame(np.delete(rows, 1, axis=1))
        form = frame.groupby(list(frame), sort=False).ngroup().to_numpy()
        rows = rows[np.unique(form, return_index=True)[1]]
        kinds = True, use & IN_RUNNING_TEXT > 0, use & _AS_HEAD > 0
        uses = np.column_stack([tally(form, count * kind, len(rows)) for kind in kinds])

        code, is_spaced = rows[:, 2:] // 2, (rows[:, 2:] % 2 == 0) & (rows[:, 2:] > 0)
        text = spellings[code[:, 0]]
        for column, spaced in zip(code.T[1:], is_spaced.T[1:], strict=True):
            text = text + _JOINTS[spaced.astype(np.int8)] + spellings[column]

        used = np.unique(code[code > 0])

        def each_token(holds: Callable[[str], bool]) -> Array:
            table = np.zeros(len(spellings), bool)
            table[used] = list(map(holds, spellings[used]))
            return table[code]

        capital, small = each_token(lambda word: word[0].isupper()), each_token(lambda word: word[0].islower())
        word = vocabulary.word_of[code - 1]
        is_plain = ~np.where(each_token(str.isupper), ~vocabulary.is_acronym[word], each_token(str.istitle))
        # The head of angles of attack is before the preposition, and the noun after it keeps its usual number.
        links = vocabulary.among(PREPOSITIONS)[word[:, 1:]] & is_spaced[:, 1:]
        head = word[np.arange(len(word)), np.column_stack([links, np.ones(len(word), bool)]).argmax(axis=1)]
        is_singular = vocabulary.singular[head] == head
        capitalised = np.asarray(capital.any(axis=1) & ~small.any(axis=1))
        first_only = capital[:, 0] & ~capital[:, 1:].any(axis=1) & ~capitalised
        return _Table(rows[:, 0], text, uses, is_singular, np.asarray(is_plain.all(axis=1)), capitalised, first_only)


def _by_text(table: _Table) -> _Table:
    """Sorted. Capitals among capitals have a spelling id of their own, so equal texts may have been apart."""
    texts = table.text.tolist()
    order = np.array(sorted(range(len(texts)), key=texts.__getitem__))
    order = order[np.argsort(table.phrase[order], kind="stable")]
    first = np.flatnonzero(run_starts(table.phrase[order]) | run_starts(table.text[order]))
    return _Table(*(column[order[first]] for column in table))._replace(uses=np.add.reduceat(table.uses[order], first))


def _usual(table: _Table) -> Array:
    """The row to show for each phrase."""
    phrase, singular, (count, running, as_head) = table.phrase, table.is_singular, table.uses.T

    def in_phrase(uses: Array) -> Array:
        return np.bincount(phrase, uses)[phrase]

    # A modifier is singular by rule (a performing art school), so only heads speak for the singular.
    singulars = in_phrase(as_head * singular)
    plurals = in_phrase((as_head + _PLURAL_MODIFIER_WEIGHT * (count - as_head)) * ~singular)
    is_fair = singulars + 0.5 >= _FAIR_SHARE * (singulars + plurals)  # a few plurals alone settle nothing
    has_known_case = (running > 0) | table.is_plain | (in_phrase(running) == 0)
    weight = count * np.where(table.is_plain, _PLAIN_CASE_WEIGHT, 1)
    order = np.lexsort((-weight, -running, singular != is_fair, ~has_known_case, phrase))
    return order[run_starts(phrase[order])]
