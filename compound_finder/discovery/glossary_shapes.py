"""What a glossary has besides noun sequences: single words, and terms with a preposition or a possessive."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from compound_finder.core.arrays import Array, RowCounter, following, previous
from compound_finder.core.tags import WordClass, class_of, is_content_modifier, is_hyphen, is_noun, starts_sentence
from compound_finder.corpus.corpus import Corpus
from compound_finder.corpus.general_ids import general_ids
from compound_finder.corpus.uses import Use
from compound_finder.corpus.view import ShardView
from compound_finder.corpus.vocabulary import Vocabulary
from compound_finder.discovery.phrases import Phrases
from compound_finder.english import word_lists
from compound_finder.english.general import general_english
from compound_finder.english.linking import TERM_PREPOSITIONS

_LONGEST_SIDE = 3  # words before or after the link
_PARTITIVE_SHARE = 0.38  # of a noun's uses in general English: if "of" follows so many, it only counts or points


def single_words(vocabulary: Vocabulary, min_count: int) -> Phrases:
    """Words that are mostly common nouns, and acronyms."""

    def with_plurals(*uses: Use) -> Array:
        return np.bincount(vocabulary.singular, vocabulary.uses[:, uses].sum(axis=1), len(vocabulary))

    common, names = with_plurals(Use.NOUN, Use.PLURAL_NOUN), with_plurals(Use.NAME, Use.PLURAL_NAME)
    as_noun = np.where(vocabulary.is_acronym, common + names, common)
    is_word = vocabulary.is_lexical & (vocabulary.length > 1) & (vocabulary.singular == np.arange(len(vocabulary)))
    never = vocabulary.among([*word_lists.NEVER_NOUNS, *word_lists.ROMAN_NUMERALS, *word_lists.PREFIXES])
    return Phrases.of_words(
        np.flatnonzero(is_word & ~never & (as_noun >= min_count) & (3 * as_noun >= vocabulary.head_count))
    )


def linked_phrases(corpus: Corpus, min_count: int) -> tuple[Phrases, Array]:
    """Two noun phrases and the word that links them, and how often each is tagged so."""
    vocabulary = corpus.vocabulary
    finder = _LinkFinder(vocabulary)
    counters: dict[int, RowCounter] = defaultdict(RowCounter)
    for groups in corpus.map(lambda view: list(finder.rows(view)), "Counting linked nouns"):
        for rows in groups:
            counters[rows.shape[1]].add(rows)
    phrases, uses = Phrases.of([]), [np.zeros(0, np.int64)]
    for length in sorted(counters):
        rows, counts = counters[length].result()
        common = counts >= min_count
        phrases = phrases.joined(Phrases(rows[common], np.full(common.sum(), length)))
        uses.append(counts[common])
    return phrases, np.concatenate(uses)


class _LinkFinder:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._singular = vocabulary.singular
        self._preposition, self._possessive = vocabulary.among(TERM_PREPOSITIONS), vocabulary.among(["'s"])
        self._may_be_noun = vocabulary.is_lexical & ~vocabulary.among(word_lists.NEVER_NOUNS)
        self._may_describe = vocabulary.is_lexical & ~vocabulary.among(word_lists.DETERMINING)
        nouns = np.flatnonzero(vocabulary.uses[:, [Use.NOUN, Use.PLURAL_NOUN]].any(axis=1))
        share = general_english().statistic("before of", general_ids(vocabulary, vocabulary.singular[nouns]))
        self._partitive = np.zeros(len(vocabulary), bool)
        self._partitive[nouns[share >= _PARTITIVE_SHARE]] = True

    def rows(self, view: ShardView) -> Iterator[Array]:
        """The whole noun phrase after the link, with the noun before it, and with each further modifier of that."""
        word, tag = view.word, view.tag
        goes_on = ~following(starts_sentence(tag), True)
        noun = is_noun(tag) & self._may_be_noun[word]
        modifies = is_content_modifier(tag) & self._may_describe[word] & goes_on
        modifies &= following(noun | (class_of(tag) == WordClass.ADJECTIVE))
        after_noun = previous(noun & goes_on & ~previous(is_hyphen(tag))) & goes_on
        only_counts = previous(self._partitive[word] & (class_of(tag) == WordClass.NOUN))
        possessive = self._possessive[word] & (class_of(tag) != WordClass.AUXILIARY)
        link = np.flatnonzero(after_noun & ((self._preposition[word] & ~only_counts) | possessive))

        last = link + 1
        for _ in range(_LONGEST_SIDE - 1):
            last += modifies[last]
        ends_phrase = noun[last] & ~modifies[last] & ~following(is_hyphen(tag))[last]
        link, last = link[ends_phrase], last[ends_phrase]
        first = link - 1
        for _ in range(_LONGEST_SIDE):
            for length in np.unique(last - first + 1).tolist():
                chosen = last - first + 1 == length
                tokens = first[chosen, None] + np.arange(length)
                is_head = (tokens == last[chosen, None]) | (
                    (tokens + 1 == link[chosen, None]) & ~possessive[link[chosen], None]
                )
                yield np.where(is_head, self._singular[word[tokens]], word[tokens])
            modified = (first > 0) & modifies[first - 1]
            first, link, last = first[modified] - 1, link[modified], last[modified]
