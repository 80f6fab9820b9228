"""The steps from counts to vectors, on matrices whose rows and columns have names."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from compound_finder.core.arrays import Array
from compound_finder.core.errors import ArgumentError, require
from compound_finder.semantics.ppmi import context_shares, ppmi


@dataclass(frozen=True)
class LabelledMatrix:
    """A sparse matrix with the names of its rows and columns."""

    values: sparse.csr_array
    rows: pd.Index
    columns: pd.Index

    def row(self, name: str) -> pd.Series:
        """The cells of one row that are not zero, highest first."""
        require({f"no row is called '{name}'": name in self.rows})
        cells = pd.Series(self.values[self.rows.get_indexer_for([name])[:1]].toarray()[0], self.columns, name=name)
        return cells[cells != 0].sort_values(ascending=False, kind="stable")

    def to_frame(self) -> pd.DataFrame:
        """Every cell, zeros too: 2 GB for 50,000 rows and 10,000 columns."""
        return pd.DataFrame(self.values.toarray(), self.rows, self.columns)


@dataclass(frozen=True)
class Decomposition:
    """A matrix is about `u * sigma @ v.T`. `u` has the names of its rows, and `v` those of its columns."""

    u: pd.DataFrame
    sigma: Array
    v: pd.DataFrame


def labelled(matrix: Any, name: str) -> LabelledMatrix:
    """A copy of the user's matrix. One without names has its numbers for names."""
    cells = matrix.values if isinstance(matrix, LabelledMatrix) else matrix
    try:
        values = sparse.csr_array(cells if sparse.issparse(cells) else np.asarray(cells, np.float64), copy=True)
        height, width = values.shape
    except (TypeError, ValueError):
        raise ArgumentError(f"`{name}` must be a table of numbers only, with rows and columns") from None
    values.sum_duplicates()
    values.eliminate_zeros()
    require(
        {
            f"`{name}` is empty": height * width > 0,
            f"`{name}` has missing or infinite cells": bool(np.isfinite(values.data).all()),
        }
    )
    if isinstance(matrix, LabelledMatrix):
        return replace(matrix, values=values)
    if isinstance(matrix, pd.DataFrame):
        return LabelledMatrix(values, matrix.index, matrix.columns)
    return LabelledMatrix(values, pd.RangeIndex(height), pd.RangeIndex(width))


def ppmi_of(counts: Any, smoothing: float, shift: float) -> Any:
    """Of the same kind as `counts`."""
    table = labelled(counts, "counts")
    require({"`counts` has negative cells": bool((table.values.data > 0).all())})
    weighted = replace(table, values=ppmi(table.values, context_shares(table.values, smoothing), shift))
    if isinstance(counts, LabelledMatrix):
        return weighted
    if isinstance(counts, pd.DataFrame):
        return weighted.to_frame()
    return weighted.values if sparse.issparse(counts) else weighted.values.toarray()


def truncated_svd(matrix: sparse.csr_array, dimensions: int, seed: int) -> tuple[Array, Array, Array]:
    """U, Σ and V transposed, with no more dimensions than the matrix has rows or columns."""
    from sklearn.utils.extmath import randomized_svd

    return randomized_svd(matrix, min(dimensions, *matrix.shape), n_iter=3, random_state=seed)


def svd_of(matrix: Any, dimensions: int, seed: int) -> Decomposition:
    table = labelled(matrix, "matrix")
    u, sigma, directions = truncated_svd(table.values, dimensions, seed)
    return Decomposition(pd.DataFrame(u, table.rows), sigma, pd.DataFrame(directions.T, table.columns))
