"""Rearranging tagged text into shards when files have come, gone or changed places."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from compound_finder.core.arrays import Array
from compound_finder.corpus.contents import Run
from compound_finder.corpus.folder import IndexFolder
from compound_finder.corpus.shard import SHARD_CHARACTERS, Shard


def assemble(folder: IndexFolder, runs: list[list[Run]]) -> tuple[list[str], list[list[Run]]]:
    """Shards that hold exactly these runs in this order, and where each input's runs are now."""
    piece_starts = lru_cache(maxsize=4)(lambda name: folder.shard(name).array("piece_start"))
    load = lru_cache(maxsize=2)(lambda name: Shard.load(folder.shard(name)))
    shards: list[str] = []
    placed: list[list[Run]] = [[] for _ in runs]
    for group in _groups([(n, run) for n, each in enumerate(runs) for run in each], piece_starts):
        parts = _joined(run for _, run in group)
        name = parts[0].shard
        if parts != [(name, 0, len(piece_starts(name)) - 1)]:
            name = _store(folder, Shard.concatenate([load(run.shard).part(run.first, run.stop) for run in parts]))
        shards.append(name)
        first = 0
        for number, run in group:
            placed[number].append(Run(name, first, first + run.stop - run.first))
            first += run.stop - run.first
    return shards, placed


def rename_sources(folder: IndexFolder, renamed: Iterable[tuple[Run, str, str]]) -> dict[str, str]:
    """Give the documents of each run their file's new name in place of the old. Returns the shards' successors."""
    by_shard = defaultdict(list)
    for run, old, new in renamed:
        by_shard[run.shard].append((run, old, new))
    successors = {}
    for name, changes in by_shard.items():
        shard = Shard.load(folder.shard(name))
        for run, old, new in changes:
            for at, piece in enumerate(shard.pieces[run.first : run.stop], run.first):
                document = new + piece.id.removeprefix(old) if piece.id.startswith(old) else piece.id
                shard.pieces[at] = replace(piece, id=document, source=new + piece.source.removeprefix(old))
        successors[name] = _store(folder, shard)
    return successors


def _store(folder: IndexFolder, shard: Shard) -> str:
    data = shard.to_bytes()
    name = hashlib.sha256(data).hexdigest()[:24]
    folder.store_shard(name, data)
    return name


def _groups(runs: list[tuple[int, Run]], piece_starts: Callable[[str], Array]) -> Iterator[list[tuple[int, Run]]]:
    """A shard that is used whole stays as it is; the remains of others are gathered into new ones."""
    stretches: list[list[tuple[int, Run]]] = []
    for number, run in runs:
        if not stretches or len(_joined([stretches[-1][-1][1], run])) > 1:
            stretches.append([])
        stretches[-1].append((number, run))
    remains: list[tuple[int, Run]] = []
    size = 0
    for stretch in stretches:
        (run,) = _joined(run for _, run in stretch)
        starts = piece_starts(run.shard)
        is_whole = (run.first, run.stop) == (0, len(starts) - 1)
        characters = starts[run.stop] - starts[run.first]
        if remains and (is_whole or size + characters > SHARD_CHARACTERS):
            yield remains
            remains, size = [], 0
        if is_whole:
            yield stretch
        else:
            remains += stretch
            size += characters
    if remains:
        yield remains


def _joined(runs: Iterable[Run]) -> list[Run]:
    joined: list[Run] = []
    for run in runs:
        if joined and (joined[-1].shard, joined[-1].stop) == (run.shard, run.first):
            run = joined.pop()._replace(stop=run.stop)
        joined.append(run)
    return joined
