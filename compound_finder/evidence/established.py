"""The corpus's own compounds: what merging finds, less what nearly all its uses show to be something else."""

from typing import NamedTuple

import numpy as np

from compound_finder.core.arrays import Array, take_or
from compound_finder.core.choices import Pattern
from compound_finder.core.progress import report
from compound_finder.corpus.corpus import Corpus
from compound_finder.discovery.entries import Entries
from compound_finder.discovery.glossary_shapes import linked_phrases, single_words
from compound_finder.discovery.merging import grow, without_fragments
from compound_finder.discovery.ngrams import Ngrams
from compound_finder.discovery.settings import Settings
from compound_finder.english.general import general_english
from compound_finder.evidence.profile import Profile

_USES_A_JOIN, _ALLOWANCE = 6, 2
_NEARLY_ALL = 0.85


class Merged(NamedTuple):
    entries: Entries
    joined: Array  # for each, the uses in which its words were one unit


def merge(corpus: Corpus, ngrams: Ngrams, settings: Settings) -> Merged:
    report("Merging")
    joined = grow(ngrams, settings)
    listed = np.flatnonzero(joined > 0 if settings.nested else without_fragments(ngrams, joined > 0))
    phrases, joined = ngrams.phrases(listed), joined[listed]
    if settings.pattern == Pattern.GLOSSARY:
        (linked, uses), singles = (
            linked_phrases(corpus, settings.min_count),
            single_words(corpus.vocabulary, settings.min_count),
        )
        every = phrases.joined(ngrams.with_singular_heads(linked), singles)
        first = every.distinct()[0]  # signal to noise may be hyphenated too
        phrases, joined = (
            every[first],
            np.concatenate([joined, uses, corpus.vocabulary.head_count[singles.head]])[first],
        )
    return Merged(Entries.open(phrases), joined)


def is_compound(profile: Profile, ngrams: Ngrams, merged: Merged) -> Array:
    """Decided once for each entry, from the share of its uses in which it is one.

    That leaves out stumps (hop artist), names (united nation), and clauses that the tagger now and then misreads.
    """
    joined = take_or(merged.joined, profile.entries.phrases.rows_in(merged.entries.phrases), 0)
    joins_often = profile.usage.frequency <= _USES_A_JOIN * joined + _ALLOWANCE
    return (joins_often & ~_cuts_through_another(profile, ngrams) & ~_ends_in_a_symbol(profile)) | (
        profile.entries.solid >= 0
    )


def _ends_in_a_symbol(profile: Profile) -> Array:
    """A lone small letter is a variable or a scrap of a formula, unless general English has the pair: vitamin c."""
    is_symbol = np.array([name[-2:-1] == " " and name[-1].islower() for name in profile.shown], bool)
    general = general_english()
    pairs = (general.ids([profile.shown[row].split(" ")[at] for row in np.flatnonzero(is_symbol)]) for at in (-2, -1))
    is_symbol[is_symbol] = general.pairs(*pairs).uses == 0
    return is_symbol


def _cuts_through_another(profile: Profile, ngrams: Ngrams) -> Array:
    """Whether nearly all its uses lie across the top split of one longer entry: power parity."""
    phrases, uses = profile.entries.phrases, profile.usage.frequency
    longer = np.flatnonzero(phrases.length > 2)
    length, split = phrases.length[longer], profile.split[longer]
    without_last, without_first = phrases[longer].sides(length - 1)[0], phrases[longer].sides(np.ones_like(length))[1]
    inside = np.zeros_like(uses)
    for part, crosses in (without_last, split < length - 1), (without_first, split > 1):
        entry = ngrams.with_singular_heads(part).rows_in(phrases)
        np.maximum.at(inside, entry[crosses & (entry >= 0)], uses[longer][crosses & (entry >= 0)])
    return inside >= _NEARLY_ALL * uses
