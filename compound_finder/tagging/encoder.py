"""The bundled pipeline's network, run over whole blocks of text.

The weights and the arithmetic are spaCy's (hash embeddings, maxout windows with residuals, a linear
output). What differs is that each distinct word is embedded once, its share of the first window is
looked up, and the other layers are one matrix product a block, with tokens along the fast axis.
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from compound_finder.core.arrays import Array

# Small enough to stay in cache. Every product has this many columns, padded if need be, so a token's
# arithmetic does not depend on where in the text it stands.
BLOCK = 512


@dataclass(frozen=True)
class _Maxout:
    weights: Array  # pieces × width rows; the last column is the bias
    gain: Array
    shift: Array

    @classmethod
    def of(cls, maxout: Any, norm: Any) -> Self:
        weights = np.concatenate([maxout.get_param("W"), maxout.get_param("b")[:, :, None]], axis=2)
        by_piece = np.ascontiguousarray(weights.transpose(1, 0, 2).reshape(-1, weights.shape[2]))
        gain, shift = (np.repeat(norm.get_param(name)[:, None], BLOCK, axis=1) for name in "Gb")
        return cls(by_piece, gain, shift)

    def __call__(self, inputs: Array) -> Array:
        return self.normalised(np.maximum.reduce((self.weights @ inputs).reshape(-1, *self.gain.shape)))

    def normalised(self, values: Array) -> Array:
        width = np.float32(len(values))
        values -= np.add.reduce(values) / width
        values *= 1 / np.sqrt(np.einsum("ij,ij->j", values, values) / width + np.float32(1e-8))
        values *= self.gain
        values += self.shift
        return values


class Encoder:
    def __init__(self, model: Any) -> None:
        def layers(name: str) -> list[Any]:
            return [node for node in model.walk(order="dfs_pre") if node.name == name]

        self._tables = layers("hashembed")
        self._mix, self._first, *self._rest = map(_Maxout.of, layers("maxout"), layers("layernorm"))
        self._output = model.get_ref("softmax")
        self._width = len(self._mix.gain)
        self._reach = 1 + len(self._rest)  # how far a token sees on either side

    def labels(self, features: Array, word: Array, opens_passage: Array) -> Array:
        """The best label of each token, given the hashed features of the distinct words."""
        reach, step = self._reach, BLOCK - 2 * self._reach
        # As in spaCy, zero vectors lie between passages; they are the word after the last.
        place = np.arange(len(word)) + reach * np.cumsum(opens_passage)
        length = int(place.max(initial=0)) + 1
        padded = np.full(length + BLOCK + reach, len(features))
        padded[place] = word

        vectors, (as_left, as_middle, as_right) = self._tabulate(features)
        weights, bias = self._output.get_param("W"), self._output.get_param("b")
        width = self._width
        window = np.ones((3 * width + 1, BLOCK), np.float32)
        state = window[width : 2 * width]
        best = np.zeros(length + BLOCK, np.uint8)
        for start in range(0, length, step):
            block = padded[start : start + BLOCK]
            pieces = as_middle.take(block, axis=0)
            pieces[1:] += as_left.take(block[:-1], axis=0)
            pieces[:-1] += as_right.take(block[1:], axis=0)
            first = np.maximum(pieces[:, :width], pieces[:, width:]).T.copy()
            np.add(self._first.normalised(first), vectors.take(block, axis=0).T, out=state)
            for layer in self._rest:
                window[:width, 1:] = state[:, :-1]
                window[2 * width : -1, :-1] = state[:, 1:]
                state += layer(window)
            scores = state.T @ weights.T
            scores += bias
            best[start + reach : start + reach + step] = scores.argmax(axis=1)[reach:-reach]
        return best[place]

    def _tabulate(self, features: Array) -> tuple[Array, Array]:
        """Each word's vector, and what it adds to the first window from the left, middle and right."""
        width, count = self._width, len(features)
        rows = (count // BLOCK + 1) * BLOCK
        vectors = np.empty((rows, width), np.float32)
        shares = np.empty((3, rows, len(self._first.weights)), np.float32)
        embedded = np.ones((BLOCK, len(self._tables) * width + 1), np.float32)
        for start in range(0, rows, BLOCK):
            block, words = slice(start, start + BLOCK), features[start : start + BLOCK]
            for column, table in enumerate(self._tables):
                embedded[: len(words), column * width : (column + 1) * width] = table.predict(words[:, column])
            vectors[block] = self._mix(embedded.T).T
            vectors[block][len(words) :] = 0
            for side, share in enumerate(shares):
                weights = self._first.weights[:, side * width : (side + 1) * width]
                np.matmul(vectors[block], weights.T, out=share[block])
            shares[1, block] += self._first.weights[:, -1]
        return vectors, shares
