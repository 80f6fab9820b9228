"""How poor an example each use of a compound would make. The weights matter only in relation to each other."""

import numpy as np

from compound_finder.core.arrays import Array, run_starts
from compound_finder.core.tags import WordClass, class_of, is_hyphen, is_modifier, is_noun, starts_sentence
from compound_finder.corpus.view import ShardView
from compound_finder.corpus.vocabulary import Vocabulary
from compound_finder.discovery.matching import Matches
from compound_finder.english.definitions import SUBORDINATING
from compound_finder.english.word_lists import NEEDS_CONTEXT, STOPS
from compound_finder.evidence.defining import Definitions, Telling

_IDEAL_TOKENS = (9, 30)
_GAPS = ["…", "...", "...."]  # readers leave one where they drop code, also before a full stop
_BROKEN = 50  # more than a definition gains, so that a whole sentence comes first
_COST_OF_TELLING = np.zeros(len(Telling), np.int64)
_COST_OF_TELLING[[Telling.MENTIONS, Telling.IS_ABOUT, Telling.DESCRIBES, Telling.DEFINES]] = 32, 27, 20, 0

# Tables by tag: one look-up a token.
_EVERY_TAG = np.arange(256, dtype=np.uint8)
_CLASS = class_of(_EVERY_TAG)
_IS_CLUTTER = np.isin(_CLASS, [WordClass.PUNCTUATION, WordClass.NUMBER, WordClass.OTHER, WordClass.NAME])
_IS_VERB = (_CLASS == WordClass.AUXILIARY) | ((_CLASS == WordClass.VERB) & ~is_modifier(_EVERY_TAG))
# The flag alone is not enough: text without a parse has it on nearly every word.
_MODIFIES = is_modifier(_EVERY_TAG) & (is_noun(_EVERY_TAG) | np.isin(_CLASS, [WordClass.ADJECTIVE, WordClass.VERB]))
_OPENS_BADLY = np.isin(_CLASS, [WordClass.PUNCTUATION, WordClass.NUMBER]) | _IS_VERB  # "Returns the name."


class ExampleCosts:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._is_stop = vocabulary.among(STOPS)
        self._is_gap = vocabulary.among(_GAPS)
        self._needs_context = vocabulary.among(NEEDS_CONTEXT)
        self._subordinates = vocabulary.among(SUBORDINATING)
        self._definitions = Definitions(vocabulary)

    def __call__(self, view: ShardView, found: Matches) -> Array:
        is_whole_phrase, is_modified = _standing(view.tag, found)
        telling = np.where(is_whole_phrase & ~is_modified, self._definitions(view, found), Telling.MENTIONS)
        of_use = _COST_OF_TELLING[telling] + 25 * ~is_whole_phrase + 5 * is_modified
        return self._of_sentences(view)[view.sentence[found.first]] + of_use

    def _of_sentences(self, view: ShardView) -> Array:
        first, size = view.sentence_edges[:-1], np.diff(view.sentence_edges)
        cost = 3 * np.maximum(_IDEAL_TOKENS[0] - size, 0) + np.maximum(size - _IDEAL_TOKENS[1], 0)
        cost += 2 * np.add.reduceat(_IS_CLUTTER.take(view.tag), first, dtype=np.int32)
        cost += 6 * self._needs_context[view.word[first]]
        cost += 20 * _OPENS_BADLY[view.tag[first]]
        cost += _BROKEN * ~self._is_stop[view.word[first + size - 1]]
        cost += _BROKEN * _starts_in_lower_case(view, first)
        cost[view.sentence[self._is_gap.take(view.word)]] += _BROKEN
        return cost + self._for_lack_of_main_verb(view)

    def _for_lack_of_main_verb(self, view: ShardView) -> Array:
        verbs = np.flatnonzero(_IS_VERB.take(view.tag))
        first_verbs = verbs[run_starts(view.sentence[verbs])]
        cost = np.full(len(view.sentence_edges) - 1, _BROKEN)
        cost[view.sentence[first_verbs]] = 12 * self._subordinates[view.word[np.maximum(first_verbs - 1, 0)]]
        return cost


def _standing(tag: Array, found: Matches) -> tuple[Array, Array]:
    """Whether each use is tagged as a noun phrase that no compound goes on from, and whether a word modifies it."""
    padded = np.append(tag, np.uint8(WordClass.PUNCTUATION))  # the token before the first, and after the last
    before, first, last, after = (padded[at] for at in (found.first - 1, found.first, found.last, found.last + 1))
    is_phrase = is_noun(last) & ~_IS_VERB[first]
    is_modified = _MODIFIES[before] & ~starts_sentence(first)
    modifies = _MODIFIES[last] & (is_noun(after) | _MODIFIES[after]) & ~starts_sentence(after)
    goes_on = modifies | is_hyphen(after) | is_hyphen(before) | (is_modified & is_noun(before))
    return is_phrase & ~goes_on, is_modified


def _starts_in_lower_case(view: ShardView, tokens: Array) -> Array:
    distinct, which = np.unique(view.spelling_at(tokens), return_inverse=True)
    spellings = view.vocabulary.spellings
    return np.array([spellings[each].islower() for each in distinct.tolist()], bool)[which]
