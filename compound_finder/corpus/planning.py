"""What an update reads, keeps and drops. It is settled, or refused, before anything is tagged."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from compound_finder.core.errors import CompoundFinderError
from compound_finder.core.progress import track
from compound_finder.corpus.batches import batches_among, first_number, next_number
from compound_finder.corpus.contents import TEXTS, Contents, Held, is_there
from compound_finder.corpus.folder import IndexFolder
from compound_finder.corpus.in_memory import InMemory
from compound_finder.corpus.pairing import Pairing
from compound_finder.corpus.updating import Updating
from compound_finder.reading.documents import SourceReader
from compound_finder.reading.formats import format_of

Input = SourceReader | InMemory


@dataclass(frozen=True)
class Call:
    """What a caller wants in the index."""

    files: Sequence[SourceReader] = ()
    folders: Sequence[Path] = ()  # those that were named, resolved
    texts: InMemory | None = None
    updating: Updating = field(default_factory=Updating)


class Step(NamedTuple):
    """One input of the index to be."""

    given: Input | None  # None if the call does not name it
    held: Held | None  # what the index has of it, undamaged
    must_read: bool = False


class Plan(NamedTuple):
    steps: list[Step]
    dropped: list[Held]


def plan_update(folder: IndexFolder, contents: Contents, call: Call, tagger: str, spool: Path) -> Plan:
    is_whole = cache(lambda shard: folder.shard(shard).is_whole())
    damaged = {each for each in contents.inputs if not all(is_whole(run.shard) for run in each.runs)}
    for file in track(call.files, "Checking files"):
        file.digest()
    pairing = Pairing(contents, call.files, copies_too=call.updating.replace)
    steps = [_step_for(file, pairing, tagger) for file in call.files]
    named = {step.held for step in steps}
    if call.texts:
        again = _batches_given_again(folder, contents, call.texts, call.updating, spool)
        steps.append(Step(call.texts, again[0] if again else None, must_read=True))
        named.update(again)

    kept, dropped = _sort_out([each for each in contents.inputs if each not in named], pairing, call, folder)
    if lost := [each for each in kept if each in damaged]:
        raise CompoundFinderError(
            f"the index {folder.name} is damaged where it holds {_listed(lost)}: give that again too, "
            "or start anew with `replace=True`"
        )
    steps += [Step(None, each) for each in kept]
    if call.updating.add:
        order: dict[Held | None, int] = {each: number for number, each in enumerate(contents.inputs)}
        steps.sort(key=lambda step: order.get(step.held, len(order)))

    def settled(step: Step) -> Step:
        if step.held in damaged or (step.must_read and call.updating.replace):
            return Step(step.given, None, must_read=True)
        if step.held in pairing.place:
            return step._replace(held=replace(step.held, path=pairing.place[step.held]))
        return step

    return Plan(list(map(settled, steps)), dropped)


def _step_for(file: SourceReader, pairing: Pairing, tagger: str) -> Step:
    held = pairing.held.get(file)
    if held is None:
        return Step(file, None, must_read=True)
    is_read_alike = held.version_1_digest or held.reading == file.reading
    is_same = file in pairing.same_content and is_read_alike and format_of(held.name) == format_of(file.name)
    if file not in pairing.moved:
        file.name = held.name  # its documents keep their ids under any spelling of the path
    return Step(file, held, must_read=not (is_same and held.tagger == tagger))


def _batches_given_again(
    folder: IndexFolder, contents: Contents, texts: InMemory, updating: Updating, spool: Path
) -> list[Held]:
    batches = [each for each in contents.inputs if each.kind == TEXTS]
    if updating.replace or not batches:
        return []
    again = batches_among(folder, batches, texts, spool / "texts", whole=updating.add)
    if updating.add:
        texts.number_from(first_number(folder, again[0]) if again else next_number(folder, batches))
    return again


def _sort_out(unnamed: list[Held], pairing: Pairing, call: Call, folder: IndexFolder) -> tuple[list[Held], list[Held]]:
    """Which of the inputs that the call does not name are kept, and which dropped."""
    if call.updating.replace:
        return [], unnamed
    if call.updating.add:
        return unnamed, []
    paths = {file.path for file in call.files if file.path}
    # A folder that gives no file may be the place where a disk is not mounted.
    read_folders = set(call.folders) & {parent for path in paths for parent in path.parents}
    has_files = cache(_has_files)
    kept, dropped, present, out_of_reach, only_copies = [], [], [], [], []
    for each in unnamed:
        place = pairing.place.get(each)
        if not each.runs:
            dropped.append(each)
        elif each.kind != "file":
            only_copies.append(each)
        elif place is None:
            out_of_reach.append(each)
        elif not paths.isdisjoint(place.parents):  # a folder stands among the files when it cannot be listed
            kept.append(each)
        elif is_there(place):
            present.append(each)
        elif has_files(place.parent) or not read_folders.isdisjoint(place.parents):
            dropped.append(each)
        else:
            out_of_reach.append(each)

    reasons = [
        (present, "which this call does not name"),
        (out_of_reach, "whose folder is missing or empty"),
        (only_copies, "of which it may have the only copy"),
    ]
    if at_stake := "; and ".join(f"{_listed(inputs)}, {reason}" for inputs, reason in reasons if inputs):
        raise CompoundFinderError(
            f"the index {folder.name} holds {at_stake}: keep that with `add=True`, or drop it with `replace=True`"
        )
    return kept, dropped


def _has_files(folder: Path) -> bool:
    try:
        return any(folder.iterdir())
    except OSError:
        return False


def _listed(inputs: list[Held]) -> str:
    descriptions = {TEXTS: "texts given in Python", "pipe": "text from a pipe"}
    names = list(dict.fromkeys(descriptions.get(each.kind, each.name) for each in inputs))
    return ", ".join(names[:3]) + f" and {len(names) - 3:,} more" * (len(names) > 3)
