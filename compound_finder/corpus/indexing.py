"""Bringing an index up to date with its inputs, tagging only what it does not hold yet."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace

from compound_finder.core.archive import narrow, save_archive
from compound_finder.core.document import Document
from compound_finder.core.errors import CompoundFinderError
from compound_finder.core.progress import report, track
from compound_finder.core.scratch import ScratchFolder
from compound_finder.corpus.assembly import assemble, rename_sources
from compound_finder.corpus.contents import TEXTS, Contents, Held, Run, runs_by_source, save_contents
from compound_finder.corpus.derived import carry_over
from compound_finder.corpus.folder import VOCABULARY, IndexFolder, Manifest
from compound_finder.corpus.in_memory import InMemory
from compound_finder.corpus.pieces import pieces_of
from compound_finder.corpus.planning import Call, Input, Step, plan_update
from compound_finder.corpus.settings import Processing
from compound_finder.corpus.shard import SHARD_CHARACTERS, load_spellings, name_for
from compound_finder.corpus.spreading import Batch, make_shards, read_inputs
from compound_finder.corpus.vocabulary import Vocabulary
from compound_finder.corpus.workers import Workers
from compound_finder.english.detection import looks_foreign
from compound_finder.tagging.models import fingerprint
from compound_finder.tagging.tagger import unload

_SHARDS_OF_A_LARGE_CORPUS = 16
_PIECE_OVERHEAD = 64  # in characters, so that a shard of tiny documents is bounded too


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
    kept: int = 0
    """Inputs that stay in the index though the call does not name them."""
    stale: list[str] = field(default_factory=list)
    """Those of `unreadable` whose earlier text stays in the index."""
    tagged_otherwise: int = 0
    """Inputs that keep the tags of another tagger."""
    outdated: list[str] = field(default_factory=list)
    """The stored vectors and models that no longer fit the text."""
    text_fields: list[str] = field(default_factory=list)
    """The columns and fields that text was read from."""


def update_index(folder: IndexFolder, call: Call, processing: Processing, outcome: IndexReport) -> None:
    tagger = fingerprint(processing.model)
    with folder.writing(), ScratchFolder() as spool:
        old_state, old_manifest = folder.last_state(), folder.last_manifest()
        if call.texts and call.texts.is_tagged and call.updating.add and old_manifest:
            tagger = old_manifest.tagger  # none runs
        steps, dropped = plan_update(folder, Contents.of(folder, old_state), call, tagger, spool)
        fresh = [step.given for step in steps if step.given and step.must_read]

        packer, workers = _Packer(folder, tagger), Workers(processing)
        with closing(make_shards(packer.batches(fresh, workers), workers, processing.model, tagger)) as made:
            for batch, data in made:
                folder.store_shard(batch.name, data)
                outcome.tagged_shards += 1
                report("Tagging", batch.progress, 1)
        if outcome.tagged_shards > _SHARDS_OF_A_LARGE_CORPUS:
            unload()  # counting will need the memory

        outcome.read, outcome.dropped = len(fresh), len(dropped)
        outcome.kept = sum(step.given is None for step in steps)
        outcome.unchanged = len(steps) - outcome.read - outcome.kept
        outcome.unreadable = [f"{name}: {cause}" for each in fresh for name, cause in each.problems.items()]
        whole_files = [each for each in call.files if each.name not in each.problems]
        outcome.text_fields = list(dict.fromkeys(name for each in whole_files for name in each.fields_read))
        outcome.not_english = [source for source, balance in packer.foreign_balance.items() if balance > 0]
        inputs = [_entry_for(step, folder, packer, tagger, outcome) for step in steps]
        if outcome.unreadable and not any(each.runs for each in inputs):
            others = len(outcome.unreadable) - 1
            raise CompoundFinderError(outcome.unreadable[0] + f" (and {others} more unreadable)" * bool(others))
        if any(each.tagger == tagger for each in inputs):
            outcome.tagged_otherwise = sum(each.tagger not in (None, tagger) for each in inputs)
        is_same_text = not any(each.runs for each in dropped) and all(
            each.runs == (step.held.runs if step.held else []) for step, each in zip(steps, inputs, strict=True)
        )

        shards, inputs = _arranged(folder, steps, inputs)
        manifest = new_state(folder, tagger, shards, inputs)
        if old_state and old_state != manifest.state:
            outcome.outdated = carry_over(folder, old_state, manifest.state, is_same_text=is_same_text)
        folder.commit(manifest)


def _entry_for(step: Step, folder: IndexFolder, packer: "_Packer", tagger: str, outcome: IndexReport) -> Held:
    given, held = step.given, step.held
    if given is None:
        assert held
        return held
    if isinstance(given, InMemory):
        return Held(given.name, packer.runs_of(given), TEXTS, tagger=None if given.is_tagged else tagger)
    runs = held.runs if held and not step.must_read else packer.runs_of(given)
    # The index may have the only good copy of what cannot be read now.
    if held and held.runs and given.name in given.problems:
        outcome.stale += [f"{name}: {cause}" for name, cause in given.problems.items()]
        return held
    if held and given.problems:
        earlier = [(source, run) for source, run in runs_by_source(folder, held.runs) if source in given.problems]
        outcome.stale += [f"{source}: {given.problems[source]}" for source in dict(earlier)]
        runs += [run for _, run in earlier]
    # A file with a problem has no digest, so that the next run tries it, and reports it, again.
    digest = None if given.problems else given.digest()
    return Held(given.name, runs, "file" if given.path else "pipe", given.path, digest, given.reading, tagger)


def _arranged(folder: IndexFolder, steps: list[Step], inputs: list[Held]) -> tuple[list[str], list[Held]]:
    """The shards that hold just these inputs under their present names, and the inputs with their places there."""
    shards, placed = assemble(folder, [each.runs for each in inputs])
    renamed = [
        (run, step.held.name, each.name)
        for step, each, runs in zip(steps, inputs, placed, strict=True)
        if step.held and not step.must_read and step.held.name != each.name
        for run in runs
    ]
    now = {name: name for name in shards} | rename_sources(folder, renamed)
    return [now[name] for name in shards], [
        replace(each, runs=[run._replace(shard=now[run.shard]) for run in runs])
        for each, runs in zip(inputs, placed, strict=True)
    ]


class _Packer:
    """Packs the pieces of inputs into shard-sized batches, and remembers where each input went."""

    def __init__(self, folder: IndexFolder, tagger: str) -> None:
        self._folder, self._tagger = folder, tagger
        self._names: list[str] = []
        self._places: dict[int, list[list]] = {}  # of each input: source, batch, first piece, stop
        self.foreign_balance: Counter[str] = Counter()  # characters not in English less those in English

    def batches(self, inputs: Sequence[Input], workers: Workers) -> Iterator[Batch]:
        """Those that no earlier run has finished."""
        total = sum(each.size for each in inputs) or 1
        pieces: list[Document] = []
        size = done = 0
        for each, documents in read_inputs(inputs, workers):
            places = self._places[id(each)] = []
            characters = 0
            for piece in pieces_of(documents):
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

    def _close(self, pieces: list[Document], progress: float) -> Iterator[Batch]:
        self._names.append(name_for(pieces, self._tagger))
        if not self._folder.shard(self._names[-1]).is_whole():
            yield Batch(self._names[-1], pieces, progress)


def new_state(folder: IndexFolder, tagger: str, shards: list[str], inputs: list[Held]) -> Manifest:
    state = hashlib.sha256(json.dumps(shards).encode()).hexdigest()[:24]
    archives = list(map(folder.shard, shards))
    stored = folder.derived(state, VOCABULARY)
    stored.path.parent.mkdir(exist_ok=True)
    if not stored.is_whole():
        words = ((load_spellings(a), a.array("uses"), a.json("lemmas")) for a in track(archives, "Counting words"))
        vocabulary, renumberings = Vocabulary.of(words)
        for_shards = {f"shard-{number}": narrow(ids) for number, ids in enumerate(renumberings)}
        save_archive(stored.path, vocabulary.members() | for_shards)
    save_contents(folder, state, inputs)
    documents = [int((~archive.array("continues")).sum()) for archive in archives]
    return Manifest(state, tagger, shards, documents, len(inputs))
