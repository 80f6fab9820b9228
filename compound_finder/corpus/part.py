"""Some of a corpus's documents, copied with their tags into an index of their own, which shares nothing derived."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import compress
from typing import Any

import numpy as np

from compound_finder.core.arrays import Array
from compound_finder.core.errors import OptionError, require
from compound_finder.core.progress import track
from compound_finder.corpus.conditions import Condition
from compound_finder.corpus.contents import Contents, Run
from compound_finder.corpus.fields import NO_VALUE, check_field, fields_in, groups_of, in_order
from compound_finder.corpus.folder import IndexFolder, Manifest
from compound_finder.corpus.indexing import new_state
from compound_finder.corpus.shard import Shard, piece_starts
from compound_finder.corpus.view import ShardView

ShardMap = Callable[[Callable[[ShardView], Any], str], Iterator[Any]]
_VALUES_SHOWN = 12


def chosen_pieces(each_shard: ShardMap, conditions: list[Condition]) -> list[Array]:
    """For each shard, which pieces meet all the conditions."""
    meeting = [_meeting(each_shard, condition) for condition in conditions]
    chosen = [np.logical_and.reduce(masks) for masks in zip(*meeting, strict=True)]
    require({f"no document has both {' and '.join(map(str, conditions))}": any(map(np.any, chosen))}, OptionError)
    return chosen


def _meeting(each_shard: ShardMap, condition: Condition) -> list[Array]:
    groups = list(each_shard(lambda view: groups_of(view, condition.field), "Choosing documents"))
    key_of = {name: condition.key(name) for _, names in groups for name in names}
    if set(key_of) <= {NO_VALUE}:  # any value shows that the field exists
        check_field(condition.field, each_shard(fields_in, "Choosing documents"), "where")
    wanted, present = set(map(condition.key, condition.values)), set(key_of.values())
    for value in condition.values:
        if condition.key(value) not in present:
            shown = ", ".join(f"{name:.60}" for name in in_order(key_of)[:_VALUES_SHOWN])
            more = f" and {len(key_of) - _VALUES_SHOWN:,} more" * (len(key_of) > _VALUES_SHOWN)
            raise OptionError(f"no document has {condition.field}={value}: the values are {shown}{more}")
    return [np.array([key_of[name] in wanted for name in names], bool)[group] for group, names in groups]


def store_part(whole: IndexFolder, manifest: Manifest, chosen: list[Array]) -> IndexFolder:
    """A temporary index of the chosen pieces."""
    part = IndexFolder.temporary()
    touched = [(name, kept) for name, kept in zip(manifest.shards, chosen, strict=True) if kept.any()]
    kept_before = {name: np.append(0, np.cumsum(kept)) for name, kept in touched}
    inputs = []
    for held in Contents.of(whole, manifest.state).inputs:
        runs = [Run(name, *kept_before[name][[a, b]].tolist()) for name, a, b in held.runs if name in kept_before]
        if runs := [run for run in runs if run.first < run.stop]:
            inputs.append(replace(held, runs=runs))
    with part.writing():
        names = {name: _name_of(name, kept) for name, kept in touched}
        for name, kept in track(touched, "Copying documents", len(touched)):
            part.store_shard(names[name], _only(Shard.load(whole.shard(name)), kept).to_bytes())
        inputs = [replace(each, runs=[run._replace(shard=names[run.shard]) for run in each.runs]) for each in inputs]
        part.commit(new_state(part, manifest.tagger, [names[name] for name, _ in touched], inputs))
    return part


def _name_of(shard: str, kept: Array) -> str:
    """The state follows from the shards' names, and no two parts may have the same."""
    return hashlib.sha256(shard.encode() + kept.tobytes()).hexdigest()[:24]


def _only(shard: Shard, kept: Array) -> Shard:
    tokens, starts = shard.tokens, piece_starts(shard.pieces)
    piece = np.searchsorted(starts, tokens.start, side="right") - 1
    at = np.flatnonzero(kept[piece])
    dropped_before = np.cumsum(np.diff(starts) * ~kept)[piece[at]]
    return Shard(list(compress(shard.pieces, kept)), tokens.only(at, dropped_before))
