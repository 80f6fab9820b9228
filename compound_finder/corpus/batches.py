"""Texts from memory have no path to know them by, so they are compared with those that the index holds."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from compound_finder.core.document import Document
from compound_finder.core.tokens import Tokens
from compound_finder.corpus.contents import Held
from compound_finder.corpus.folder import IndexFolder
from compound_finder.corpus.in_memory import InMemory
from compound_finder.corpus.pieces import pieces_of
from compound_finder.corpus.shard import load_pieces

_COLUMNS = ("spelling", "tag", "start", "end")


def batches_among(folder: IndexFolder, batches: list[Held], given: InMemory, spool: Path, *, whole: bool) -> list[Held]:
    """The batches whose every text is given again; with `whole`, only one that is all that is given."""
    keys: Counter[bytes] = Counter()
    # An iterator can be read only once, and may be larger than memory.
    with spool.open("w", encoding="ascii") as file:
        for piece in pieces_of(given):
            keys[_key(piece, given)] += 1
            file.write(json.dumps(vars(piece) | {"tokens": _listed(piece.tokens)}, default=str) + "\n")
    given.documents = _spooled(spool)

    found = []
    for batch in batches:
        size = sum(run.stop - run.first for run in batch.runs)
        if size == keys.total() or (size < keys.total() and not whole):
            own = Counter(_key(piece, given) for piece in _readable_pieces(folder, batch))
            if own <= keys and (own.total() == size or size == keys.total()):
                found.append(batch)
                keys -= own
    return found


def next_number(folder: IndexFolder, batches: list[Held]) -> int:
    """The first default id that follows all those in use."""
    runs = (run for batch in batches for run in batch.runs if folder.shard(run.shard).is_whole())
    pieces = (piece for run in runs for piece in folder.shard(run.shard).json("pieces")[run.first : run.stop])
    numbers = (name.partition(":")[0] for name, _, _ in pieces)
    return max((int(number) + 1 for number in numbers if number.isdecimal() and len(number) < 19), default=0)


def first_number(folder: IndexFolder, batch: Held) -> int:
    """Where a batch's default ids began."""
    first = next(_readable_pieces(folder, batch), None)
    number = first.id.partition(":")[0] if first else ""
    return int(number) if number.isdecimal() and len(number) < 19 else 0


def _readable_pieces(folder: IndexFolder, batch: Held) -> Iterator[Document]:
    for run in batch.runs:
        if folder.shard(run.shard).is_whole():
            yield from load_pieces(folder.shard(run.shard))[run.first : run.stop]


def _key(piece: Document, given: InMemory) -> bytes:
    described = json.dumps([piece.id if given.has_own_ids else None, piece.metadata, piece.text], default=str)
    return hashlib.sha256(described.encode()).digest()[:16]


def _listed(tokens: Tokens | None) -> dict[str, Any] | None:
    if tokens is None:
        return None
    return vars(tokens) | {name: [getattr(tokens, name).tolist(), getattr(tokens, name).dtype.str] for name in _COLUMNS}


def _spooled(spool: Path) -> Iterator[Document]:
    with spool.open(encoding="ascii") as file:
        for fields in map(json.loads, file):
            if tokens := fields["tokens"]:
                fields["tokens"] = Tokens(**tokens | {name: np.array(*tokens[name]) for name in _COLUMNS})
            yield Document(**fields)
