"""Documents' names for other people: enough to tell them apart, and nothing else of the user's disk."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from pathlib import PurePath

from compound_finder.core.words import well_formed
from compound_finder.corpus.contents import TEXTS, Contents, Held
from compound_finder.corpus.folder import IndexFolder


def short_names(paths: Iterable[str]) -> dict[str, str]:
    """Each file's name, with only as many of its folders as set it apart from the others."""
    left, names, depth = {path: PurePath(path).parts for path in paths}, {}, 0
    while left:
        depth += 1
        sharing = Counter(parts[-depth:] for parts in left.values())
        for path, parts in list(left.items()):
            if sharing[parts[-depth:]] == 1 or depth >= len(parts):
                names[path] = well_formed(PurePath(*left.pop(path)[-depth:]).as_posix())
    return names


class Citations:
    """The names depend on the whole corpus, so that they are the same in every list made from it."""

    def __init__(self, folder: IndexFolder, state: str) -> None:
        self._folder, self._inputs = folder, Contents.of(folder, state).inputs
        self._files = short_names(map(_path_of, self._inputs))
        self._inputs_in: dict[str, list[tuple[range, Held]]] = defaultdict(list)
        for held in self._inputs:
            for shard, first, stop in held.runs:
                self._inputs_in[shard].append((range(first, stop), held))

    def names_in(self, shard: str, descriptions: list[list]) -> list[str]:
        """The name of each piece's document."""
        names = [description[0] for description in descriptions]
        for pieces, held in self._inputs_in.get(shard, []):
            file = self._files[_path_of(held)]
            for piece in pieces:
                name, source = descriptions[piece][:2]
                if held.kind == TEXTS:
                    names[piece] = self._texts[name] if PurePath(name).is_absolute() else name
                elif name.startswith(source):  # perhaps with an archive's member or a line after it
                    names[piece] = file + name.removeprefix(held.name)
                else:  # a record's own id, which another file may have too
                    names[piece] = f"{file}{source.removeprefix(held.name)}:{name}"
        return names

    @cached_property
    def _texts(self) -> dict[str, str]:
        """For texts from memory that were given paths as ids."""
        runs = (run for held in self._inputs if held.kind == TEXTS for run in held.runs)
        ids = (each[0] for shard, first, stop in runs for each in self._folder.shard(shard).json("pieces")[first:stop])
        return short_names(name for name in ids if PurePath(name).is_absolute())


def _path_of(held: Held) -> str:
    return str(held.path or held.name)
