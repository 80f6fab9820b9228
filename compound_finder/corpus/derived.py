"""Vectors and models across an update: they go along if the text is the same, and else leave their recipe."""

import shutil
from typing import Any

from compound_finder.core.archive import Archive, save_archive
from compound_finder.core.atomic import atomic_write
from compound_finder.corpus.folder import IndexFolder

KEPT_KINDS = ("vector space", "composition model", "subword model")


def recipe_name(kind: str) -> str:
    """The name of what remains of an outdated one: its header, which says how it was made."""
    return f"{kind} recipe"


def carry_over(folder: IndexFolder, old: str, new: str, *, is_same_text: bool) -> list[str]:
    """Returns the kinds that have become outdated."""
    outdated = []
    for kind in KEPT_KINDS:
        made, target = folder.derived(old, kind), folder.derived(new, kind)
        if is_same_text and made.is_whole():
            with made.path.open("rb") as source, atomic_write(target.path) as copy:
                shutil.copyfileobj(source, copy)
            continue
        header = header_of(made) or header_of(folder.derived(old, recipe_name(kind)))
        # The new state may be an earlier one, which a reader has kept alive with what was made for it.
        if header and header != header_of(target):
            save_archive(folder.derived(new, recipe_name(kind)).path, {"header": header})
            target.path.unlink(missing_ok=True)
            outdated += [kind] * made.path.exists()
    return outdated


def header_of(archive: Archive) -> dict[str, Any] | None:
    return archive.json("header") if archive.is_whole() else None
