"""Three signs of an idiom in one figure: contexts unlike its parts', words that resist swapping, and a tight bond."""

import numpy as np
import pandas as pd

from compound_finder.core.arrays import Array, take_or
from compound_finder.corpus.corpus import Corpus
from compound_finder.corpus.vocabulary import Vocabulary
from compound_finder.discovery.entries import word_pairs_of
from compound_finder.semantics.compositionality import CompoundParts
from compound_finder.semantics.cooccurrence import Cooccurrences
from compound_finder.semantics.embedding import StoredSpace
from compound_finder.semantics.substitution import substitutability
from compound_finder.semantics.vectors import unit

# Each sign's mean and standard deviation over Wikipedia's compounds with ten uses. They are fixed so that a
# compound's value does not depend on what else is listed.
_USUAL_ANGLE, _ANGLE_SPREAD = 0.69, 0.27
_USUAL_NEARNESS, _NEARNESS_SPREAD = 0.68, 0.10
_USUAL_PMI, _PMI_SPREAD = 6.5, 3.2
_STRIKING = 2.5
_HALF_TRUSTED = 10  # documents
_BLOCK = 2000


def idiomaticity(
    compounds: CompoundParts, counted: Cooccurrences, measured: pd.DataFrame, space: StoredSpace, corpus: Corpus
) -> Array:
    """`measured` is from `similarities`, with each compound's `name_share`. NaN where the evidence is too little."""
    values = np.full(len(measured), np.nan)
    rows = np.flatnonzero(measured["compositionality"].notna())
    if not len(rows):
        return values
    vocabulary, measured = corpus.vocabulary, measured.iloc[rows]
    row_of = _word_rows(space, vocabulary)
    contexts = _context_vectors(space, row_of, vocabulary)
    column_of = np.full(len(vocabulary), -1)
    column_of[space.projection.contexts] = np.arange(len(contexts))
    column_of, window = column_of[vocabulary.singular], space.projection.settings.window
    blocks = np.split(rows, range(_BLOCK, len(rows), _BLOCK))
    angle = np.concatenate([_angles(compounds, block, counted, contexts, column_of, window) for block in blocks])

    modifier, head, last_word = compounds.modifier[rows], compounds.head[rows], compounds.units.head
    swaps = substitutability(last_word[modifier], last_word[head], word_pairs_of(corpus), row_of, space.vectors.unit)
    nearness = np.nan_to_num(swaps, nan=_USUAL_NEARNESS).mean(axis=0)
    uses = measured["uses"].to_numpy(np.float64)
    solid_uses = uses * ~compounds.is_open[rows]
    chance = (counted.frequency[modifier] + solid_uses) * (counted.frequency[head] + solid_uses) / vocabulary.total

    witnesses = np.minimum(measured["documents"], measured["rarer_part"]).to_numpy()
    strength = combined(angle, nearness, np.log2(uses / chance))
    values[rows] = tempered(strength, witnesses, measured["name_share"].to_numpy())
    return values


def combined(angle: Array, nearness: Array, pmi: Array) -> Array:
    """The contexts weigh as much as the two signs of fixedness together."""
    fixedness = (_USUAL_NEARNESS - nearness) / _NEARNESS_SPREAD + (pmi - _USUAL_PMI) / _PMI_SPREAD
    return (angle - _USUAL_ANGLE) / _ANGLE_SPREAD + fixedness / 2


def tempered(strength: Array, witnesses: Array, name_share: Array) -> Array:
    """What lies above a striking value counts only as far as many uses, and not as a name, bear it out.

    Chance and names fill the top of the scale. Shrinking the rest too would make the figure follow frequency.
    """
    ordinary = witnesses * (1 - name_share)
    trust = (1 - name_share) * ordinary / (ordinary + _HALF_TRUSTED)
    return strength - (1 - trust) * np.maximum(strength - _STRIKING, 0)


def unbiased_cosine(sums: Array, sizes: Array, direction: Array) -> Array:
    """Between a unit `direction` and the true mean of the unit vectors of which `sizes` were drawn and summed.

    Noise lengthens a small sample's mean, but not the products of different draws. NaN if they agree on nothing.
    """
    between_draws = np.einsum("ij,ij->i", sums, sums) - sizes
    agree = (sizes > 1) & (between_draws > 0)
    length = np.sqrt(np.where(agree, between_draws * sizes / np.maximum(sizes - 1, 1), np.nan))
    return np.clip(np.einsum("ij,ij->i", sums, direction) / length, -1, 1)


def _angles(
    compounds: CompoundParts, rows: Array, counted: Cooccurrences, contexts: Array, column_of: Array, window: int
) -> Array:
    """Between each compound's mean context and those of its parts outside it."""
    around = counted.counts[compounds.whole[rows]].astype(np.float32)
    sums, is_open = around @ contexts, compounds.is_open[rows, None]
    uses = counted.frequency[compounds.whole[rows], None]

    def outside(part: Array, other: Array) -> Array:
        distinct, which = np.unique(part, return_inverse=True)
        everywhere = (counted.counts[distinct].astype(np.float32) @ contexts)[which]
        # Inside the compound, the other part's words take up places in the window.
        columns = take_or(column_of, compounds.units.words[other], -1)
        neighbours = (contexts[columns] * (columns >= 0)[..., None]).sum(axis=1)
        seen = 1 - np.minimum(compounds.units.length[other, None], window) / (2 * window)
        return unit(everywhere - is_open * (seen * sums + uses * neighbours))

    modifier, head = compounds.modifier[rows], compounds.head[rows]
    direction = unit(outside(modifier, head) + outside(head, modifier))
    return np.arccos(unbiased_cosine(sums, around @ contexts.any(axis=1), direction))


def _word_rows(space: StoredSpace, vocabulary: Vocabulary) -> Array:
    rows = np.flatnonzero(space.phrases.length == 1)
    row_of = np.full(len(vocabulary), -1)
    row_of[space.phrases.words[rows, 0]] = rows
    return row_of[vocabulary.singular]


def _context_vectors(space: StoredSpace, row_of: Array, vocabulary: Vocabulary) -> Array:
    """Unit vectors around the corpus's mean context, and zeros for a context that has no vector."""
    words, matrix = space.projection.contexts, space.vectors.matrix
    known = row_of[words] >= 0
    # Damped, or the few strongest dimensions, which are mostly register, would decide every angle.
    vectors = unit(matrix[row_of[words[known]]] / np.sqrt(np.linalg.norm(matrix, axis=0) + 1e-12))
    uses = vocabulary.head_count[words[known]]
    contexts = np.zeros((len(words), matrix.shape[1]), np.float32)
    contexts[known] = unit(vectors - uses @ vectors / max(uses.sum(), 1))
    return contexts
