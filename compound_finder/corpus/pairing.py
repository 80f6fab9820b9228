"""Telling which of a call's files an index holds already, however they are spelt and wherever they have moved."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path, PurePath

from compound_finder.corpus.contents import TEXTS, Contents, Held, is_there
from compound_finder.reading.documents import SourceReader


class Pairing:
    """`held` has the index's entry for each file that has one, and `place` where each entry's file should be now."""

    def __init__(self, contents: Contents, files: Sequence[SourceReader], *, copies_too: bool) -> None:
        self._contents, self._files, self._copies_too = contents, files, copies_too
        self._unpaired = dict.fromkeys(each for each in contents.inputs if each.kind != TEXTS)
        self._moved_folders: dict[Path, Path] = {}
        self.held: dict[SourceReader, Held] = {}
        self.place = {each: each.path for each in self._unpaired if each.path}
        self._first_place = dict(self.place)
        self.same_content: set[SourceReader] = set()
        self.moved: set[SourceReader] = set()

        self._pair_version_1()
        self._pair_by_place()
        for each in self._unpaired.keys() & self.place.keys():
            along = contents.moved_with_index(self.place[each])
            if not is_there(self.place[each]) and is_there(along):
                self._move(each, along)
        self._pair_by_place()
        # Files that are like no other go first, since they tell best where a folder went.
        for unique_only in True, False:
            self._pair_by_content(unique_only=unique_only)
            self._follow_folders()
            self._pair_by_place()

    def _pair(self, file: SourceReader, each: Held) -> None:
        self.held[file] = each
        del self._unpaired[each]
        if each.digest and each.digest == file.digest():
            self.same_content.add(file)
        if each.path and each.path != file.path:
            self.moved.add(file)

    def _waiting(self) -> list[SourceReader]:
        return [file for file in self._files if file not in self.held]

    def _pair_by_place(self) -> None:
        at = {self.place[each]: each for each in self._unpaired if each in self.place}
        for file in self._waiting():
            if file.path and (each := at.pop(file.path, None)):
                self._pair(file, each)

    def _pair_by_content(self, *, unique_only: bool) -> None:
        alike = defaultdict(list)
        for each in self._unpaired:
            alike[each.digest].append(each)
        for file in self._waiting():
            if not file.digest() or (unique_only and len(alike[file.digest()]) > 1):
                continue
            twins = [each for each in alike[file.digest()] if each in self._unpaired]
            twins.sort(key=lambda each: -_shared_ending(each.path, file.path))
            if twin := next((each for each in twins if self._has_become(each, file)), None):
                if file.path:
                    self._move(twin, file.path)
                self._pair(file, twin)

    def _has_become(self, each: Held, file: SourceReader) -> bool:
        """A copy of a file that is still in its place is another file, unless the index was copied with it."""
        if file.path is None or each not in self.place:
            return file.path is None and each.kind == "pipe"
        was = self.place[each]
        if self._copies_too or not is_there(was) or self._contents.moved_with_index(was) == file.path:
            return True
        with suppress(OSError):
            return was.samefile(file.path)
        return False

    def _move(self, each: Held, now: Path) -> None:
        """One file shows where its folder went, and so where to look for the others, which may have been edited."""
        was, self.place[each] = self.place[each], now
        with_index = self._contents.moved_with_index(was) == now != was
        for old, new in zip(was.parents[: _shared_ending(was, now)], now.parents, strict=False):
            if with_index or not is_there(old):
                self._moved_folders.setdefault(old, new)

    def _follow_folders(self) -> None:
        """Most of a folder's files must be in the new place: unrelated folders can have one in common."""
        if not (moved := self._moved_folders):
            return
        moves = {
            each: [(old, moved[old] / was.relative_to(old)) for old in was.parents if old in moved]
            for each, was in self._first_place.items()
        }
        balance: Counter[Path] = Counter()
        for places in moves.values():
            balance.update({old: 1 if is_there(now) else -1 for old, now in places})
        for each, places in moves.items():
            if each in self._unpaired and self.place[each] == self._first_place[each]:
                self.place[each] = next((now for old, now in places if balance[old] > 0), self.place[each])

    def _pair_version_1(self) -> None:
        """Version 1 kept the name as it was typed, and one digest of content, place and reading options."""
        unplaced = [each for each in self._unpaired if each.kind == "file" and not each.path]
        by_digest = {each.version_1_digest: each for each in self._unpaired if each.version_1_digest}
        if not (unplaced or by_digest):
            return
        directories = self._contents.likely_directories()
        for file in self._files:
            if file.path and (each := by_digest.pop(file.version_1_digest(file.path) or "", None)):
                self._pair(file, each)
                self.same_content.add(file)
                if not each.path and _shared_ending(Path(each.name), file.path) == len(Path(each.name).parts):
                    directories = [file.path.parents[len(Path(each.name).parts) - 1]]

        # One call made the whole index, so all its names start from one directory.
        found = {base: sum(is_there(base / each.name) for each in unplaced) for base in directories}
        if found[best := max(found, key=found.__getitem__)]:
            self._put({each: (best / each.name).resolve() for each in unplaced})
        self._pair_moved_version_1(list(by_digest.values()), directories)

    def _pair_moved_version_1(self, entries: list[Held], directories: list[Path]) -> None:
        """The digest proves a move if the old place can be guessed."""
        named_alike = defaultdict(list)
        for each in entries:
            for was in [each.path] if each.path else [base / each.name for base in directories]:
                if not is_there(was):
                    named_alike[was.name].append((each, was.resolve()))
        for file in self._waiting():
            for each, was in named_alike[file.path.name] if file.path else []:
                if file.path and each in self._unpaired and file.version_1_digest(was) == each.version_1_digest:
                    self._place_others_like(each, was)
                    self._move(each, file.path)
                    self._pair(file, each)
                    self.same_content.add(file)
                    self.moved.add(file)
                    break

    def _place_others_like(self, each: Held, was: Path) -> None:
        parts = PurePath(each.name).parts
        if each not in self.place and ".." not in parts and len(parts) <= len(was.parents):
            base = was.parents[len(parts) - 1]
            unplaced = (other for other in self._unpaired if other.kind == "file" and other not in self.place)
            self._put({other: (base / other.name).resolve() for other in unplaced})
        self._put({each: was})

    def _put(self, places: dict[Held, Path]) -> None:
        self.place |= places
        self._first_place |= places


def _shared_ending(one: Path | None, other: Path | None) -> int:
    """How many of their last parts two paths have in common."""
    pairs = zip(reversed(one.parts), reversed(other.parts), strict=False) if one and other else ()
    same = [a == b for a, b in pairs]
    return [*same, False].index(False)
