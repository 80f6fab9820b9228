"""Bringing an index up to date with its inputs, tagging only what it does not hold yet."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple, Protocol

from compound_finder.core.archive import narrow, save_archive
from compound_finder.core.document import Document
from compound_finder.core.errors import CompoundFinderError
from compound_finder.core.progress import report, track
from compound_finder.corpus.assembly import Run, assemble
from compound_finder.corpus.folder import IndexFolder, Manifest
from compound_finder.corpus.pieces import pieces_of
from compound_finder.corpus.settings import Processing
from compound_finder.corpus.shard import SHARD_CHARACTERS, Shard, joined_text, load_spellings, name_for
from compound_finder.corpus.vocabulary import Vocabulary
from compound_finder.corpus.workers import Workers
from compound_finder.english.detection import looks_foreign
from compound_finder.tagging.models import fingerprint
from compound_finder.tagging.tagger import tag_text

_PIECE_OVERHEAD = 64  # in characters, so that a shard of tiny documents is bounded too


class Input(Protocol):
    """A file, or texts from memory."""

    name: str
    size: int
    problems: dict[str, str]  # by the `source` of the documents that they spoil

    def digest(self) -> str | None: ...
    def position(self, characters: int) -> float: ...
    def __iter__(self) -> Iterator[Document]: ...


@dataclass
class IndexReport:
    """What making or updating an index did."""

    read: int = 0
    unchanged: int = 0
    dropped: int = 0
    tagged_shards: int = 0
    passed_over: Counter[str] = field(default_factory=Counter)
    unreadable: list[str] = field(default_factory=list)
    not_english: list[str] = field(default_factory=list)


def update_index(folder: IndexFolder, inputs: Sequence[Input], processing: Processing, outcome: IndexReport) -> None:
    tagger = fingerprint(processing.model)
    with folder.writing():
        old_names, reusable = _reusable(folder, tagger)
        digests = [each.digest() for each in track(inputs, "Checking files")]
        fresh = [each for each, digest in zip(inputs, digests, strict=True) if digest not in reusable]

        packer = _Packer(folder, tagger)
        task = partial(_make_shard, model=processing.model, tagger=tagger)
        for name, data, progress in Workers(processing).in_processes(task, packer.batches(fresh)):
            folder.store_shard(name, data)
            outcome.tagged_shards += 1
            report("Tagging", progress, 1)

        outcome.read, outcome.unchanged = len(fresh), len(inputs) - len(fresh)
        outcome.dropped = len(old_names - {each.name for each in inputs})
        outcome.unreadable = [f"{name}: {cause}" for each in fresh for name, cause in each.problems.items()]
        outcome.not_english = [source for source, balance in packer.foreign_balance.items() if balance > 0]
        runs = [reusable[d] if d in reusable else packer.runs_of(i) for i, d in zip(inputs, digests, strict=True)]
        if outcome.unreadable and not any(runs):
            others = len(outcome.unreadable) - 1
            raise CompoundFinderError(outcome.unreadable[0] + f" (and {others} more unreadable)" * bool(others))

        shards, runs = assemble(folder, runs)
        # A file with a problem has no digest, so that the next run tries it, and reports it, again.
        files = [[i.name, None if i.problems else d, r] for i, d, r in zip(inputs, digests, runs, strict=True)]
        _finish(folder, tagger, shards, files)


def _reusable(folder: IndexFolder, tagger: str) -> tuple[set[str], dict[str | None, list[Run]]]:
    """The names of the files in the index, and by digest the places of those that can stay."""
    manifest = folder.last_manifest()
    if not manifest or not (stored := folder.derived(manifest.state, "files")).is_whole():
        return set(), {}
    files = stored.json("files")
    whole = {name for name in manifest.shards if manifest.tagger == tagger and folder.shard(name).is_whole()}
    return {name for name, _, _ in files}, {
        digest: [Run(*run) for run in runs]
        for _, digest, runs in files
        if digest and all(run[0] in whole for run in runs)
    }


class _Batch(NamedTuple):
    name: str
    pieces: list[Document]
    progress: float


class _Packer:
    """Packs the pieces of inputs into shard-sized batches, and remembers where each input went."""

    def __init__(self, folder: IndexFolder, tagger: str) -> None:
        self._folder, self._tagger = folder, tagger
        self._names: list[str] = []
        self._places: dict[int, list[list]] = {}  # of each input: source, batch, first piece, stop
        self.foreign_balance: Counter[str] = Counter()  # characters not in English less those in English

    def batches(self, inputs: Sequence[Input]) -> Iterator[_Batch]:
        """Those that no earlier run has finished."""
        total = sum(each.size for each in inputs) or 1
        pieces: list[Document] = []
        size = done = 0
        for each in inputs:
            places = self._places[id(each)] = []
            characters = 0
            for piece in pieces_of(each):
                mixes = pieces and (piece.tokens is None) != (pieces[-1].tokens is None)
                if size >= SHARD_CHARACTERS or mixes:
                    yield from self._close(pieces, (done + each.position(characters)) / total)
                    pieces, size = [], 0
                if not places or places[-1][:2] != [piece.source, len(self._names)]:
                    places.append([piece.source, len(self._names), len(pieces), 0])
                pieces.append(piece)
                places[-1][3] = len(pieces)
                characters += len(piece.text)
                size += len(piece.text) + _PIECE_OVERHEAD
                self.foreign_balance[piece.source] += len(piece.text) * (1 if looks_foreign(piece.text) else -1)
            done += each.size
        if pieces:
            yield from self._close(pieces, 1)

    def runs_of(self, each: Input) -> list[Run]:
        """Without the part of an unreadable file that came before the fault."""
        places = () if each.name in each.problems else self._places[id(each)]
        return [Run(self._names[n], *span) for source, n, *span in places if source not in each.problems]

    def _close(self, pieces: list[Document], progress: float) -> Iterator[_Batch]:
        self._names.append(name_for(pieces, self._tagger))
        if not self._folder.shard(self._names[-1]).is_whole():
            yield _Batch(self._names[-1], pieces, progress)


def _make_shard(batch: _Batch, model: str | None, tagger: str) -> tuple[str, bytes, float]:
    if batch.pieces[0].tokens is None:
        shard = Shard(batch.pieces, tag_text(joined_text(batch.pieces), model, tagger))
    else:
        shard = Shard.of_tagged(batch.pieces)
    return batch.name, shard.to_bytes(), batch.progress


def _finish(folder: IndexFolder, tagger: str, shards: list[str], files: list[list]) -> None:
    state = hashlib.sha256(json.dumps(shards).encode()).hexdigest()[:24]
    archives = list(map(folder.shard, shards))
    stored = folder.derived(state, "vocabulary")
    stored.path.parent.mkdir(exist_ok=True)
    if not stored.is_whole():
        words = ((load_spellings(a), a.array("uses"), a.json("lemmas")) for a in track(archives, "Counting words"))
        vocabulary, renumberings = Vocabulary.of(words)
        for_shards = {f"shard-{number}": narrow(ids) for number, ids in enumerate(renumberings)}
        save_archive(stored.path, vocabulary.members() | for_shards)
    save_archive(folder.derived(state, "files").path, {"files": files})
    documents = [int((~archive.array("continues")).sum()) for archive in archives]
    folder.commit(Manifest(state, tagger, shards, documents, len(files)))
