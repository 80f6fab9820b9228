"""The text and spans around some of a shard's tokens, without the cost of the rest."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np

from compound_finder.core.archive import Archive
from compound_finder.core.arrays import Array, starts_of


@dataclass(frozen=True)
class Excerpt:
    """Some blocks of a shard. Tokens and offsets are numbered as in the whole shard."""

    starts: Array  # of the tokens that it has
    ends: Array
    first_tokens: Array  # of each block
    first_rows: Array  # each block's place in `starts`
    offsets: Array  # of each block's text
    read_texts: Callable[[], list[str]]

    @classmethod
    def whole(cls, spans: tuple[Array, Array], read_text: Callable[[], str]) -> Self:
        zero = np.zeros(1, np.int64)
        return cls(*spans, zero, zero, zero, lambda: [read_text()])

    @classmethod
    def of_blocks(cls, archive: Archive, blocks: Array, wanted: Array) -> Self:
        """`blocks` has the first token and the offset of every block."""
        first_tokens, offsets = blocks[wanted].T
        steps, lengths = (archive.array_frames(name, wanted.tolist()) for name in ("step", "length"))
        # A block's text begins with its first token; the first block's begins with the shard.
        before = [offset - int(step[0]) if offset else 0 for offset, step in zip(offsets.tolist(), steps, strict=True)]
        starts = np.concatenate([np.cumsum(step, dtype=np.int32) + at for step, at in zip(steps, before, strict=True)])
        first_rows = starts_of(np.array([len(step) for step in steps]))
        ends = starts + np.concatenate(lengths)
        return cls(
            starts, ends, first_tokens, first_rows, offsets, lambda: archive.text_frames("text", wanted.tolist())
        )

    def start_of(self, tokens: Array) -> Array:
        return self.starts[self._rows(tokens)]

    def end_of(self, tokens: Array) -> Array:
        return self.ends[self._rows(tokens)]

    def cut(self, *edges: Array) -> Iterator[list[str]]:
        """For each place, the text between each of its offsets and the next."""
        texts = self.read_texts()
        text = "".join(texts)
        shifts = starts_of(np.array([len(each) for each in texts])) - self.offsets
        shift = shifts[np.searchsorted(self.offsets, edges[0], side="right") - 1]
        for row in (np.stack(edges, axis=1) + shift[:, None]).tolist():
            yield [text[start:end] for start, end in pairwise(row)]

    def _rows(self, tokens: Array) -> Array:
        block = np.searchsorted(self.first_tokens, tokens, side="right") - 1
        return tokens - self.first_tokens[block] + self.first_rows[block]


def blocks_between(blocks: Array, first: Array, last: Array) -> Array:
    """The blocks that hold any token from a `first` to its `last`. These may lie beyond the shard's ends."""
    opened, closed = (np.searchsorted(blocks[1:, 0], tokens, side="right") for tokens in (first, last))
    change = np.bincount(opened, minlength=len(blocks) + 1) - np.bincount(closed + 1, minlength=len(blocks) + 1)
    return np.flatnonzero(np.cumsum(change))
