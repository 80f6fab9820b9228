"""Matching listed compounds against lists of terms."""

import re
import zlib
from pathlib import Path

_REGULAR_PLURALS = ((r"(?<!s)s$", ""), (r"([sxz]|[cs]h)e$", r"\1"), (r"ie?$", "y"))


def loose(term: str) -> str:
    """A spelling that ignores case, hyphens and regular plurals in every word."""
    words = re.split(r"[\s-]+", term.lower().strip())
    for ending, stem in _REGULAR_PLURALS:
        words = [re.sub(ending, stem, word) for word in words]
    return " ".join(words)


def is_held_out(compound: str) -> bool:
    """WordNet labels half of all compounds for training, and the other half only for measuring."""
    return zlib.crc32(loose(compound).encode()) % 2 == 1


def terms_in(path: Path) -> set[str]:
    """One a line, or the first column of a .tsv file with a header. A bracket holds a gloss, and is left out."""
    lines = path.read_text("utf-8").splitlines()[path.suffix == ".tsv" :]
    return {loose(re.sub(r"\(.*?\)", " ", line.split("\t")[0])) for line in lines}
