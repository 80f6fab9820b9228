"""How parsing and tagging are shared among workers. No result depends on it."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd

from compound_finder.core.document import Document
from compound_finder.corpus.planning import Input
from compound_finder.corpus.shard import Shard, joined_text, piece_starts
from compound_finder.corpus.workers import Workers
from compound_finder.reading import parcels
from compound_finder.reading.documents import SourceReader
from compound_finder.tagging.tagger import tag_text

WEIGHT_WORTH_WORKERS = 2**22  # less is parsed by the time that they have started
SLICE_CHARACTERS = 2**20


class Batch(NamedTuple):
    """The pieces of a shard, or a slice of them."""

    name: str
    pieces: list[Document]
    progress: float
    is_slice: bool = False
    is_last: bool = True


def read_inputs(inputs: Sequence[Input], workers: Workers) -> Iterator[tuple[Input, Iterable[Document]]]:
    """Each input with its documents, which workers parse a little ahead where that pays."""
    weights = {
        each: weight for each in inputs if isinstance(each, SourceReader) and (weight := parcels.weight_of(each))
    }
    if not workers.scheduler and (workers.at_once == 1 or sum(weights.values()) < WEIGHT_WORTH_WORKERS):
        weights = {}
    parsed = parcels.by_file(workers.in_processes(parcels.parse, parcels.tasks_for(weights)))
    for each in inputs:
        yield each, each.documents(next(parsed)) if isinstance(each, SourceReader) and each in weights else each
    if weights:
        next(parsed, None)  # lets go of the workers


def make_shards(
    batches: Iterable[Batch], workers: Workers, model: str | None, tagger: str
) -> Generator[tuple[Batch, bytes], None, None]:
    """The stored form of each batch, in order. The batch comes back without its pieces."""
    task = partial(_tag, model=model, tagger=tagger)
    slices: list[Shard] = []
    for batch, made in workers.in_processes(task, _with_last_ones_sliced(batches, workers)):
        if isinstance(made, bytes):
            yield batch, made
            continue
        slices.append(made)
        if batch.is_last:
            yield batch, _in_order_of_use(Shard.concatenate(slices)).to_bytes()
            slices = []


def _with_last_ones_sliced(batches: Iterable[Batch], workers: Workers) -> Iterator[Batch]:
    """So that no worker idles while another has a whole shard left. A small corpus has only last ones."""
    held: deque[Batch] = deque()
    for batch in batches:
        held.append(batch)
        if workers.at_once == 1 or len(held) > workers.at_once:
            yield held.popleft()
    pays = len(held) > 1 or workers.are_running  # one shard is tagged by the time that workers have started
    for batch in held:
        yield from _slices_of(batch) if pays and batch.pieces[0].tokens is None else [batch]


def _slices_of(batch: Batch) -> list[Batch]:
    starts = piece_starts(batch.pieces)
    count = round(starts[-1] / SLICE_CHARACTERS)
    edges = np.unique(np.searchsorted(starts, np.linspace(0, starts[-1], count + 1))).tolist()
    if len(edges) < 3:
        return [batch]
    return [
        batch._replace(pieces=batch.pieces[first:stop], is_slice=True, is_last=stop == edges[-1])
        for first, stop in pairwise(edges)
    ]


def _tag(batch: Batch, model: str | None, tagger: str) -> tuple[Batch, Shard | bytes]:
    label = batch._replace(pieces=[])
    if batch.pieces[0].tokens is not None:
        return label, Shard.of_tagged(batch.pieces).to_bytes()
    shard = Shard(batch.pieces, tag_text(joined_text(batch.pieces), model, tagger))
    return label, shard if batch.is_slice else _in_order_of_use(shard).to_bytes()


def _in_order_of_use(shard: Shard) -> Shard:
    """Spellings numbered in one way, whether the text was tagged whole or in slices."""
    spellings, spelling = shard.tokens.spellings, shard.tokens.spelling
    numbers, used = pd.factorize(spelling)
    unused = np.flatnonzero(np.bincount(spelling, minlength=len(spellings)) == 0)
    ordered = [spellings[index] for index in used.tolist()] + sorted(spellings[index] for index in unused.tolist())
    return Shard(shard.pieces, replace(shard.tokens, spellings=ordered, spelling=numbers))
