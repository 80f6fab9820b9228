"""Signs in the text that a compound is an established term and not a passing combination."""

import numpy as np
import pandas as pd

from compound_finder.core.arrays import Array, take_or
from compound_finder.core.tags import (
    WordClass,
    class_of,
    is_hyphen,
    is_modifier,
    starts_sentence,
)
from compound_finder.corpus.corpus import Corpus
from compound_finder.corpus.view import ShardView
from compound_finder.discovery.ngrams import Ngrams
from compound_finder.discovery.occurrences import Occurrences
from compound_finder.discovery.phrases import Phrases
from compound_finder.english.word_lists import CUES_AFTER, CUES_BEFORE

_PRIOR_USES = 3


def context_cues(corpus: Corpus, occurrences: Occurrences, count: int) -> pd.DataFrame:
    """For each compound, the share of its uses that show each sign, drawn toward the mean where uses are few."""
    vocabulary = corpus.vocabulary
    before, after = (
        {name: vocabulary.among(words) for name, words in side.items()} for side in (CUES_BEFORE, CUES_AFTER)
    )

    def look(view: ShardView) -> tuple[Array, dict[str, Array]]:
        found = occurrences(view.word, view.tag)
        left, right = np.maximum(found.first - 1, 0), np.minimum(found.last + 1, len(view.word) - 1)
        head = view.word[found.last]
        return found.phrase, {
            **{f"after {name}": mask[view.word[left]] for name, mask in before.items()},
            **{f"before {name}": mask[view.word[right]] for name, mask in after.items()},
            "plural": vocabulary.singular[head] != head,
            "hyphenated": is_hyphen(view.tag[found.last - 1]),
            "name": class_of(view.tag[found.last]) == WordClass.NAME,
            "opens sentence": starts_sentence(view.tag[found.first]),
            "modified": is_modifier(view.tag[left]),
            "modifies": is_modifier(view.tag[found.last]),
        }

    uses = np.zeros(count)
    sums: dict[str, Array] = {}
    for phrase, signs in corpus.map(look, "Gathering evidence"):
        uses += np.bincount(phrase, minlength=count)
        for name, shown in signs.items():
            sums[name] = sums.get(name, 0) + np.bincount(phrase[shown], minlength=count)
    frame = pd.DataFrame(sums)
    return (frame + _PRIOR_USES * frame.sum() / max(uses.sum(), 1)).div(uses + _PRIOR_USES, axis=0)


def count_cues(ngrams: Ngrams, phrases: Phrases) -> pd.DataFrame:
    """Counts about each compound's first and last word, and that of its closed spelling."""
    vocabulary = ngrams.vocabulary
    pairs = ngrams.phrases(np.flatnonzero((ngrams.length == 2) & (ngrams.frequency > 0)))
    first, head = phrases.words[:, 0], phrases.head
    closed = np.array(
        [vocabulary.find(vocabulary.words[a] + vocabulary.words[b]) for a, b in zip(first, head, strict=True)], np.int64
    )
    return pd.DataFrame(
        {
            "modifier": vocabulary.count[first],
            "head": vocabulary.head_count[head],
            "modifier's partners": np.bincount(pairs.words[:, 0], minlength=len(vocabulary))[first],
            "head's partners": np.bincount(pairs.head, minlength=len(vocabulary))[head],
            "modifier's letters": vocabulary.length[first],
            "head's letters": vocabulary.length[head],
            "acronym": vocabulary.is_acronym[first] | vocabulary.is_acronym[head],
            "closed": take_or(vocabulary.head_count, closed, 0) * (phrases.length == 2),
        },
        dtype=np.float64,
    )
