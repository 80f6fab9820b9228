"""The terms that a corpus spells in several ways."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, cast

import numpy as np
import pandas as pd

from compound_finder.annotation.settings import Sampling
from compound_finder.core.arrays import Array
from compound_finder.core.choices import Pattern
from compound_finder.core.errors import OptionError, require, warn
from compound_finder.core.tags import WordClass, class_of, is_noun
from compound_finder.corpus.corpus import Corpus
from compound_finder.corpus.uses import AS_NOUN
from compound_finder.corpus.view import ShardView
from compound_finder.corpus.vocabulary import Vocabulary
from compound_finder.discovery.entries import ngrams_of, typed_phrases
from compound_finder.discovery.matching import PhraseIndex
from compound_finder.discovery.ngrams import Ngrams
from compound_finder.discovery.phrases import Phrases
from compound_finder.discovery.settings import Settings
from compound_finder.english.plurals import possible_singulars
from compound_finder.english.spelling import american
from compound_finder.evidence.examples import cited, passages
from compound_finder.evidence.forms import IN_RUNNING_TEXT, spelled
from compound_finder.files.verdicts import Judged
from compound_finder.ranking.filters import with_lists_read
from compound_finder.ranking.listing import discovered_rows
from compound_finder.ranking.settings import Ranking

COLUMNS = ["rank", "compound", "spelling", "difference", "frequency", "share", "source"]
_LAST_WORD = re.compile(r"[^\W\d_]+$")
_HYPHEN = re.compile(r"\s*[-\u2010\u2011]\s*")
_JOINT = re.compile("[- ]")
_SHORTEST_PART = 2

Words = tuple[int, ...]


class _Use(NamedTuple):
    """The uses in one shard that are written alike. They sort by where the first one is."""

    place: tuple[int, int]
    term: str
    text: str
    singular: str
    is_running: bool
    uses: int
    source: str


@dataclass
class _Spelling:
    text: str
    source: str
    uses: int = 0


def variants_table(
    corpus: Corpus, accepted: list[Judged] | None, settings: Settings, ranking: Ranking, sampling: Sampling
) -> pd.DataFrame:
    """A row for each spelling. Terms with the most uses outside their commonest spelling come first."""
    unused: dict[str, object] = {"sample": sampling.sample, "rank_by": ranking.rank_by, "ascending": ranking.ascending}
    unused |= {"min_documents": ranking.min_documents, "stop_words": ranking.stop_words}
    require(
        {f"`{name}` does not apply to `format='variants'`": not given for name, given in unused.items()}, OptionError
    )
    if settings.pattern in (Pattern.NOUNS, Pattern.NAMES):  # hyphens mostly come and go after adjectives
        settings = replace(settings, pattern=Pattern.TERMS)
    excluded = cast(list[str], with_lists_read(ranking).exclude or [])
    ngrams, vocabulary = ngrams_of(corpus, settings.pattern), corpus.vocabulary
    if accepted is None:
        nouns = np.flatnonzero(vocabulary.is_lexical & (2 * vocabulary.uses[:, AS_NOUN].sum(axis=1) > vocabulary.count))
        listed = discovered_rows(corpus, settings, Ranking()).entries.phrases
        terms = listed.joined(Phrases.of_words(nouns).singular(vocabulary))
    else:
        terms = typed_phrases(ngrams, [each.compound for each in accepted])
    unwanted = {_letters(words, vocabulary) for words in _known(typed_phrases(ngrams, excluded))}
    wanted = [words for words in _known(terms) if _letters(words, vocabulary) not in unwanted]

    uses_of: dict[str, list[_Use]] = defaultdict(list)
    for use in sorted(_uses(corpus, ngrams, wanted)):
        if use.text == use.text.strip("-"):  # not Image->Mode, nor an option such as --file
            uses_of[use.term].append(use)
    found = [each for each in map(_spellings, uses_of.values()) if len(each) > 1 and _total(each) >= settings.min_count]
    found.sort(key=lambda each: (each[0].uses - _total(each), each[0].uses, each[0].text))
    if not found:
        warn("no term is spelled in more than one way")
    rows = [
        (rank, term[0].text, each.text, _difference(each.text, term[0].text), each.uses, share, each.source)
        for rank, term in enumerate(found[: ranking.top], 1)
        for each in term
        for share in [round(each.uses / _total(term), 3)]
    ]
    return pd.DataFrame(rows, columns=COLUMNS)


def _known(phrases: Phrases) -> list[Words]:
    known = phrases[np.flatnonzero(phrases.is_known)]
    return [tuple(words[:length]) for words, length in zip(known.words.tolist(), known.length.tolist(), strict=True)]


def _letters(words: Words, vocabulary: Vocabulary) -> str:
    """What all spellings of a term share."""
    return "".join(american(part) for word in words for part in vocabulary.words[word].lower().split("-"))


def _respellings(terms: list[Words], vocabulary: Vocabulary) -> Iterator[tuple[Words, Words]]:
    """Each term with two of its words joined or one of them cut, wherever the corpus has the words for that."""
    names = vocabulary.words
    ids = {name.lower(): word for word, name in enumerate(names)}  # lower case sorts last, and so wins
    cuts: dict[int, list[Words]] = {}
    for word in {word for term in terms for word in term}:
        name = names[word].lower().replace("-", "")
        places = range(_SHORTEST_PART, len(name) - _SHORTEST_PART + 1)
        ways = [[name], *([name[:at], name[at:]] for at in places)]
        ways += [[f"{name[:at]}-{name[at:]}"] for at in range(1, len(name))]
        cuts[word] = [tuple(ids[part] for part in way) for way in ways if all(part in ids for part in way)]
    for term in terms:
        for at, word in enumerate(term):
            for cut in cuts[word]:
                yield term, (*term[:at], *cut, *term[at + 1 :])
            for joint in ("", "-") if at else ():
                if (joined := (names[term[at - 1]] + joint + names[word]).lower()) in ids:
                    yield term, (*term[: at - 1], ids[joined], *term[at + 1 :])


def _uses(corpus: Corpus, ngrams: Ngrams, terms: list[Words]) -> Iterator[_Use]:
    vocabulary = corpus.vocabulary
    term_of = {words: _letters(words, vocabulary) for words in terms}
    for term, other in _respellings(terms, vocabulary):
        if vocabulary.singular[other[-1]] == other[-1]:
            term_of.setdefault(other, term_of[term])
    phrases, names = Phrases.of(list(term_of)), list(term_of.values())
    given = set(terms)
    is_term = np.array([len(each) == 1 or each in given for each in term_of], bool)
    index, heads = PhraseIndex(phrases, vocabulary), ngrams.heads

    def look(view: ShardView) -> list[_Use]:
        found = index.find_in(view, heads)
        has_hyphen = found.last - found.first >= phrases.length[found.phrase]
        # Other words in a row must make a noun phrase, or have a hyphen: a set-up, but to set up.
        opening = view.tag[found.first]
        is_nominal = is_noun(view.tag[found.last]) & (is_noun(opening) | (class_of(opening) == WordClass.ADJECTIVE))
        found = found.where(is_term[found.phrase] | is_nominal | has_hyphen)
        found = found.where(np.argsort(found.first, kind="stable"))
        size = found.last - found.first
        uses: list[_Use] = []
        for each, rows in zip(np.unique(size), spelled(view, found), strict=True):
            rows[:, 1] &= IN_RUNNING_TEXT
            rows, earliest, counts = np.unique(rows, axis=0, return_index=True, return_counts=True)
            first = found.first[size == each][earliest]
            uses += _described(view, first, first + each, [names[n] for n in rows[:, 0]], rows[:, 1] > 0, counts)
        return uses

    for uses in corpus.map(look, "Comparing spellings"):
        yield from uses


def _described(
    view: ShardView, first: Array, last: Array, terms: list[str], is_running: Array, counts: Array
) -> Iterator[_Use]:
    vocabulary, pieces, pages = view.vocabulary, view.piece_at(first), view.pages_at(first)
    for n, (_, text, _) in enumerate(passages(view, first, first, last, last)):
        text, head = _HYPHEN.sub("-", text), view.word[last[n]]
        singular = text if vocabulary.singular[head] == head else _singular(text, terms[n])
        source = cited(view.piece_names[pieces[n]], pages[n])
        yield _Use((view.number, int(first[n])), terms[n], text, singular, bool(is_running[n]), int(counts[n]), source)


def _singular(text: str, term: str) -> str:
    """In the text's own spelling and capitals."""
    if not (head := _LAST_WORD.search(text)):
        return text
    plural = head[0].lower()
    singulars = [*possible_singulars(plural), plural.removesuffix("s")]
    singular = next((each for each in singulars if term.endswith(american(each))), singulars[0])
    shared = max(size for size in range(len(singular) + 1) if plural.startswith(singular[:size]))
    return text[: head.start() + shared] + (singular.upper() if head[0].isupper() else singular)[shared:]


def _spellings(uses: list[_Use]) -> list[_Spelling]:
    """The commonest first. A heading or a sentence's first word counts for the capitals that running text has."""
    has_parts = any(_JOINT.search(use.text) for use in uses)
    running: Counter[str] = Counter()
    for use in uses:
        running[use.singular] += use.uses * use.is_running
    # Without running text to go by, the fewest capitals are the likeliest.
    likeliest_last = sorted(running, key=lambda text: (running[text], text))
    usual = {text.lower(): text for text in likeliest_last}
    spellings: dict[str, _Spelling] = {}
    for use in uses:
        # A single word with a capital is mostly another thing, a name or a label: Table 3, the File menu.
        text = use.singular if use.is_running and has_parts else usual[use.singular.lower()]
        spellings.setdefault(text, _Spelling(text, use.source)).uses += use.uses
    if all(use.text != use.singular for use in uses):  # always plural, so shown that way
        plurals = {use.singular: use.text for use in uses}
        for each in spellings.values():
            each.text = plurals[each.text]
    return sorted(spellings.values(), key=lambda each: (-each.uses, each.text.swapcase()))


def _total(spellings: list[_Spelling]) -> int:
    return sum(each.uses for each in spellings)


def _difference(text: str, usual: str) -> str | None:
    """The largest way in which a spelling departs from the commonest."""
    if text.lower() == usual.lower():
        return None if text == usual else "capitals"
    return "joining" if _JOINT.sub("", text.lower()) == _JOINT.sub("", usual.lower()) else "letters"
