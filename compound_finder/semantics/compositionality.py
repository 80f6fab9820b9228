"""How far a compound's contexts are those of its parts."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse

from compound_finder.core.arrays import Array, take_or
from compound_finder.core.progress import track
from compound_finder.corpus.corpus import Corpus
from compound_finder.corpus.vocabulary import Vocabulary
from compound_finder.discovery.phrases import Phrases
from compound_finder.semantics.cooccurrence import Cooccurrences, count_cooccurrences
from compound_finder.semantics.embedding import Projection
from compound_finder.semantics.settings import MIN_USES
from compound_finder.semantics.vectors import cosine, unit

_NEGLIGIBLE_SHARE = 0.01  # of a part's uses: taking away fewer than this does not move its vector
_BLOCK = 2000


@dataclass(frozen=True)
class CompoundParts:
    """Compounds and the two sides of their top splits, as rows of one table of units to count."""

    units: Phrases
    solid: Array
    whole: Array
    modifier: Array
    head: Array
    is_open: Array

    @classmethod
    def of(cls, phrases: Phrases, splits: Array, solid: Array, vocabulary: Vocabulary) -> Self:
        modifier, head = phrases.sides(splits)
        every = phrases.joined(modifier.singular(vocabulary), head)
        first, row = every.distinct()
        whole, modifiers, heads = row.reshape(3, -1)
        solid_of = np.full(len(first), -1)
        solid_of[whole] = solid
        return cls(every[first], solid_of, whole, np.where(splits > 0, modifiers, -1), heads, solid < 0)

    def count(self, corpus: Corpus, contexts: Array, window: int) -> Cooccurrences:
        return count_cooccurrences(corpus, self.units, contexts, window, self.solid)


def similarities(
    compounds: CompoundParts, counted: Cooccurrences, projection: Projection, vocabulary: Vocabulary
) -> pd.DataFrame:
    """Cosines of each compound with its parts and their sum, and the counts behind them. NaN if any is too rare.

    A part's vector leaves out its uses in this compound, which would make every frequent compound look literal.
    """
    frequency = counted.frequency[compounds.whole]
    own = frequency * compounds.is_open  # a solid spelling is no use of its parts
    outside = [take_or(counted.frequency, part, 0) - own for part in (compounds.modifier, compounds.head)]
    usable = np.flatnonzero((frequency >= MIN_USES) & (np.minimum(*outside) >= MIN_USES))
    parts = np.unique([compounds.modifier[usable], compounds.head[usable]])
    part_vectors = projection(counted.counts[parts])
    column_of = np.full(len(vocabulary), -1)
    column_of[projection.contexts] = np.arange(len(projection.contexts))
    column_of = column_of[vocabulary.singular]

    def vectors_without_compound(rows: Array, part: Array, other: Array) -> Array:
        vectors = part_vectors[np.searchsorted(parts, part[rows])]
        changed = own[rows] > _NEGLIGIBLE_SHARE * counted.frequency[part[rows]]
        rows = rows[changed]
        # Inside the compound, the part's contexts are the compound's and the other part's words.
        columns = take_or(column_of, compounds.units.words[other[rows]], -1)
        at = np.nonzero(columns >= 0)
        inside = sparse.csr_array((own[rows][at[0]], (at[0], columns[at])), shape=(len(rows), len(projection.contexts)))
        inside = inside.astype(np.int32) + counted.counts[compounds.whole[rows]]
        remaining = counted.counts[part[rows]] - inside
        np.maximum(remaining.data, 0, out=remaining.data)
        remaining.eliminate_zeros()
        vectors[changed] = projection(remaining)
        return unit(vectors)

    cosines = np.full((len(frequency), 3), np.nan)
    for start in track(range(0, len(usable), _BLOCK), "Comparing compounds with their parts"):
        rows = usable[start : start + _BLOCK]
        w = projection(counted.counts[compounds.whole[rows]])
        u = vectors_without_compound(rows, compounds.modifier, compounds.head)
        v = vectors_without_compound(rows, compounds.head, compounds.modifier)
        has_contexts = w.any(axis=1) & u.any(axis=1) & v.any(axis=1)
        cosines[rows[has_contexts]] = np.stack([cosine(w, u + v), cosine(w, u), cosine(w, v)], axis=1)[has_contexts]
    return pd.DataFrame(cosines, columns=["compositionality", "modifier_similarity", "head_similarity"]).assign(
        uses=frequency, documents=counted.documents[compounds.whole], rarer_part=np.minimum(*outside)
    )
