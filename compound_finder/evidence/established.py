"""The corpus's own compounds: what merging finds, less what nearly all its uses show to be something else."""

from typing import NamedTuple

import numpy as np

from compound_finder.core.arrays import Array, take_or
from compound_finder.core.progress import report
from compound_finder.discovery.entries import Entries
from compound_finder.discovery.merging import grow, without_fragments
from compound_finder.discovery.ngrams import Ngrams
from compound_finder.discovery.settings import Settings
from compound_finder.evidence.profile import Profile

_USES_A_JOIN, _ALLOWANCE = 6, 2


class Merged(NamedTuple):
    entries: Entries
    joined: Array  # for each n-gram, the uses in which its words became one unit


def merge(ngrams: Ngrams, settings: Settings) -> Merged:
    report("Merging")
    joined = grow(ngrams, settings)
    listed = joined > 0 if settings.nested else without_fragments(ngrams, joined > 0)
    return Merged(Entries.open(ngrams.phrases(np.flatnonzero(listed))), joined)


def is_compound(profile: Profile, ngrams: Ngrams, merged: Merged) -> Array:
    """Decided once for each entry, from the share of its uses in which it is one.

    That leaves out stumps (hop artist), names (united nation), and clauses that the tagger now and then misreads.
    """
    joined = take_or(merged.joined, ngrams.entries_of(profile.entries.phrases), 0)
    return (profile.usage.frequency <= _USES_A_JOIN * joined + _ALLOWANCE) | (profile.entries.solid >= 0)
