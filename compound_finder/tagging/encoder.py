"""The bundled pipeline's network, run over whole blocks of text.

The weights and the arithmetic are spaCy's (hash embeddings, maxout windows with residuals, a linear output). What
differs is that each distinct word is embedded once, and that the windows run in 8 bits. Where two labels then come
close, floats decide, so the rounding all but never changes a tag.
"""

from typing import Any

import numpy as np

from compound_finder.core.arrays import Array
from compound_finder.tagging.network import BLOCK, IN_8_BITS, IN_FLOATS, MIXING, session_for

_BLOCKS_AT_ONCE = 16
_SAFE_LEAD = 0.2  # of the best label's score; rounding shifts a lead by less


class Encoder:
    def __init__(self, model: Any) -> None:
        nodes = list(model.walk(order="dfs_pre"))
        self._tables = [node for node in nodes if node.name == "hashembed"]
        self._width = self._tables[0].get_dim("nO")
        self._reach = sum(node.name == "expand_window" for node in nodes)  # how far a token sees on either side
        self._mixing, self._quick, self._exact = map(session_for, (MIXING, IN_8_BITS, IN_FLOATS))

    def vectors(self, features: Array) -> Array:
        """Of words, given their hashed features."""
        vectors = np.empty((len(features), self._width), np.float32)
        embeddings = np.zeros((BLOCK, len(self._tables), self._width), np.float32)
        for start in range(0, len(features), BLOCK):
            words = features[start : start + BLOCK]
            for column, table in enumerate(self._tables):
                embeddings[: len(words), column] = table.predict(words[:, column])
            (mixed,) = self._mixing.run(None, {"embeddings": embeddings.reshape(BLOCK, -1)})
            vectors[start : start + BLOCK] = mixed[: len(words)]
        return vectors

    def labels(self, vectors: Array, word: Array, opens_passage: Array) -> Array:
        """The best label of each token, given the vectors of the distinct words."""
        reach = self._reach
        # As in spaCy, zero vectors lie between passages; they are the word after the last.
        place = np.arange(len(word)) + reach * np.cumsum(opens_passage)
        padded = np.full(int(place.max(initial=0)) + 1 + reach, len(vectors), np.int32)
        padded[place] = word
        vectors = np.concatenate([vectors, np.zeros((1, self._width), np.float32)])

        best, is_close = (each[place] for each in self._best(self._quick, vectors, padded))
        if is_close.any():
            surroundings = padded[place[is_close, None] + np.arange(-reach, reach + 1)]
            exact, _ = self._best(self._exact, vectors, surroundings.ravel())
            best[is_close] = exact.reshape(surroundings.shape)[:, reach]
        return best

    def _best(self, session: Any, vectors: Array, word: Array) -> tuple[Array, Array]:
        """The best label at each place but the first and last few, and whether another comes close."""
        reach, length, step = self._reach, len(word), BLOCK - 2 * self._reach
        word = np.pad(word, (0, BLOCK))
        best, is_close = np.zeros(len(word) + reach, np.uint8), np.zeros(len(word) + reach, bool)
        for start in range(0, length, _BLOCKS_AT_ONCE * step):
            starts = range(start, min(start + _BLOCKS_AT_ONCE * step, length), step)
            blocks = [session.run(None, {"vectors": vectors, "word": word[at : at + BLOCK]})[0] for at in starts]
            scores = np.concatenate(blocks, axis=1)
            top, labels = scores.max(axis=0), np.arange(len(scores), dtype=np.uint8)[:, None]
            places = slice(start + reach, start + reach + len(top))
            best[places] = ((scores == top) * labels).max(axis=0)  # several times faster than argmax along this axis
            is_close[places] = (scores > top - _SAFE_LEAD).sum(axis=0, dtype=np.uint8) > 1
        return best[:length], is_close[:length]
