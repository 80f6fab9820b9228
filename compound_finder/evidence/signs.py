"""What stands in and around each use of a compound. Some of it is a sign of an established term."""

import numpy as np

from compound_finder.core.arrays import Array
from compound_finder.core.choices import Pattern
from compound_finder.core.tags import (
    PLURAL,
    WordClass,
    class_of,
    is_content_modifier,
    is_hyphen,
    is_modifier,
    is_noun,
    starts_sentence,
)
from compound_finder.corpus.view import ShardView
from compound_finder.corpus.vocabulary import Vocabulary
from compound_finder.discovery.matching import Matches
from compound_finder.english import word_lists

_NEARBY = 3  # tokens on either side


class SignReader:
    def __init__(self, vocabulary: Vocabulary, pattern: str) -> None:
        self._vocabulary, self._pattern = vocabulary, pattern
        self._before, self._after = (
            _kinds(vocabulary, side) for side in (word_lists.CUES_BEFORE, word_lists.CUES_AFTER)
        )
        self._may_modify = vocabulary.is_lexical & ~vocabulary.among(word_lists.DETERMINING)

    def __call__(self, view: ShardView, found: Matches) -> dict[str, Array]:
        """For each sign, which uses show it."""
        word, tag, end = view.word, view.tag, len(view.tag) - 1
        first, last = tag[found.first], tag[found.last]
        left, right, beyond = found.first - 1, np.minimum(found.last + 1, end), np.minimum(found.last + 2, end)
        opens, closes = starts_sentence(first), starts_sentence(tag[right]) | (found.last == end)
        word_before, tag_before = np.where(opens, 0, self._before[word[left]]), np.where(opens, 0, tag[left])
        word_after, tag_after = np.where(closes, 0, self._after[word[right]]), np.where(closes, 0, tag[right])
        before = {name: word_before == kind for kind, name in enumerate(word_lists.CUES_BEFORE, 1)}
        after = {name: word_after == kind for kind, name in enumerate(word_lists.CUES_AFTER, 1)}

        modified = is_content_modifier(tag_before) & self._may_modify[word[left]]
        after_noun = modified & ((class_of(tag_before) == WordClass.NOUN) | self._vocabulary.is_acronym[word[left]])
        after_name = modified & is_noun(tag_before) & ~after_noun
        modifies = is_modifier(last) & is_noun(tag_after)
        is_extended = {Pattern.NOUNS: after_noun, Pattern.NAMES: after_noun | after_name}.get(
            Pattern(self._pattern), modified
        )
        is_subject = opens | ((before["a"] | before["the"]) & starts_sentence(tag[left]))
        return {
            "standalone": ~(is_extended | modifies | is_hyphen(tag_before) | is_hyphen(tag_after)),
            **{f"after {name}": shown for name, shown in before.items()},
            **{f"before {name}": shown for name, shown in after.items()},
            "after noun": after_noun,
            "after name": after_name,
            "after adjective": modified & ~is_noun(tag_before),
            "after number": class_of(tag_before) == WordClass.NUMBER,
            "after preposition": class_of(tag_before) == WordClass.PREPOSITION,
            "after verb": class_of(tag_before) == WordClass.VERB,
            "after hyphen": is_hyphen(tag_before),
            "before hyphen": is_hyphen(tag_after),
            "before number": class_of(tag_after) == WordClass.NUMBER,
            "before verb": class_of(tag_after) == WordClass.VERB,
            "before acronym": after["bracket"] & self._vocabulary.is_acronym[word[beyond]],
            "modifies": modifies,
            "opens sentence": opens,
            "ends without stop": closes,
            "heading": opens & closes,
            "defined": is_subject & after["is"],
            "plural": last & PLURAL > 0,
            "hyphenated": (found.last > found.first) & is_hyphen(tag[found.last - 1]),
            "head is noun": class_of(last) == WordClass.NOUN,
            "head is name": class_of(last) == WordClass.NAME,
            "first is name": class_of(first) == WordClass.NAME,
            "first is adjective": class_of(first) == WordClass.ADJECTIVE,
            "first is verb": class_of(first) == WordClass.VERB,
            "first modifies": is_content_modifier(first),
        }


def surroundings(view: ShardView, found: Matches) -> Array:
    """A hash of the few words around each use, within its sentence. A template repeats those, whatever it fills in."""
    sentence, edges = view.sentence[found.first], view.sentence_edges
    start, stop = (
        np.maximum(found.first - _NEARBY, edges[sentence]),
        np.minimum(found.last + 1 + _NEARBY, edges[sentence + 1]),
    )
    running = np.concatenate([np.zeros(1, np.uint32), np.cumsum(view.word_hash, dtype=np.uint32)])
    return (running[found.first] - running[start]) * np.uint32(3) + (running[stop] - running[found.last + 1])


def _kinds(vocabulary: Vocabulary, lists: dict[str, list[str]]) -> Array:
    """For each word, the number from 1 of the list that has it, or 0."""
    kinds = np.zeros(len(vocabulary), np.uint8)
    for kind, words in enumerate(lists.values(), 1):
        kinds[vocabulary.among(words)] = kind
    return kinds
