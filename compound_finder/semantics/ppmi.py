"""Positive pointwise mutual information of a matrix of counts."""

import numpy as np
from scipy import sparse

from compound_finder.core.arrays import Array


def context_shares(counts: sparse.csr_array, smoothing: float) -> Array:
    """Each context's probability. Raising counts to a power below 1 keeps rare contexts from dominating."""
    weights = counts.sum(axis=0, dtype=np.float64) ** smoothing
    return weights / (weights.sum() or 1)


def ppmi(counts: sparse.csr_array, shares: Array, shift: float = 1) -> sparse.csr_array:
    """max(0, log2(P(context | row) / P(context)) - log2(shift)). A row needs no other rows, only the shares."""
    values = counts.data.astype(np.float32)
    values /= np.repeat(counts.sum(axis=1, dtype=np.float64).astype(np.float32), np.diff(counts.indptr))
    values /= np.where(shares > 0, shares * shift, np.inf).astype(np.float32)[counts.indices]
    np.log2(np.maximum(values, 1, out=values), out=values)
    weighted = sparse.csr_array((values, counts.indices.copy(), counts.indptr.copy()), shape=counts.shape)
    weighted.eliminate_zeros()
    return weighted
