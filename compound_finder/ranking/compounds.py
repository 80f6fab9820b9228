"""A ranked list of compounds."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import pandas as pd

from compound_finder.core.archive import stamp
from compound_finder.core.atomic import PathLike, atomic_write
from compound_finder.core.document import Document
from compound_finder.core.words import tidy, words_of
from compound_finder.corpus.pieces import pieces_of
from compound_finder.corpus.vocabulary import Vocabulary, count_uses
from compound_finder.discovery.marking import MarkedText, Span, longest_matches
from compound_finder.discovery.occurrences import Occurrences
from compound_finder.discovery.phrases import Phrases
from compound_finder.files.lists import ROW_NUMBER, SAVED_LIST, read_list, read_saved_list
from compound_finder.files.table_writing import write_table
from compound_finder.tagging.tagger import tag_text


class Compounds:
    """What `discover` returns: a table of compounds, best first, that can also mark new text."""

    def __init__(
        self, frame: pd.DataFrame, settings: Mapping[str, Any] | None = None, why_empty: str | None = None
    ) -> None:
        self._frame = frame.reset_index(drop=True)
        self.settings = dict(settings or {})
        self.why_empty = why_empty
        """If nothing was found: how many words and candidates there were, and which setting removed them."""

    def __len__(self) -> int:
        return len(self._frame)

    def __iter__(self) -> Iterator[str]:
        return iter(self._frame["compound"].tolist())

    def __repr__(self) -> str:
        first = ", ".join(self._frame["compound"][:5]) + ", …" * (len(self) > 5)
        return f"<{len(self):,} compounds: {first or self.why_empty}>"

    def to_frame(self) -> pd.DataFrame:
        return self._frame.copy()

    def save(self, path: PathLike) -> None:
        """As a table, or with the extension .json as a versioned file that `load` restores exactly."""
        if Path(path).suffix.lower() != ".json":
            write_table(self._frame, path)
            return
        rows = self._frame.astype(object).where(self._frame.notna(), None).to_dict("records")
        types = {name: str(dtype) for name, dtype in self._frame.dtypes.items()}
        with atomic_write(path) as file:
            saved = stamp(*SAVED_LIST) | {"settings": self.settings, "columns": types, "rows": rows}
            file.write(json.dumps(saved).encode())

    @classmethod
    def load(cls, path: PathLike) -> Self:
        """A saved list, any table with a `compound` column, or a file with one compound a line."""
        if saved := read_saved_list(path):
            frame = pd.DataFrame(saved["rows"], columns=list(saved["columns"]))
            return cls(frame.astype(saved["columns"]), saved["settings"])
        records = read_list(path)
        frame = pd.DataFrame(records or {"compound": []}).drop(columns=ROW_NUMBER, errors="ignore")
        for name in frame.columns.drop("compound"):
            numbers = pd.to_numeric(frame[name], errors="coerce")
            if numbers.notna().sum() == (frame[name] != "").sum() > 0:
                frame[name] = numbers
        return cls(frame)

    def spans(self, text: str, *, model: str | None = None) -> list[Span]:
        """Where the listed compounds are used as such in `text`. The longest match wins."""
        spans, offset = [], 0
        for piece in pieces_of([Document("", text)]):
            tokens = tag_text(piece.text, model)
            vocabulary, (renumbering,) = Vocabulary.of([(tokens.spellings, count_uses(tokens), tokens.lemmas)])
            rows = sorted({row for word in vocabulary.words for row in self._rows_by_start.get(word.lower(), ())})
            names = [self._names[row] for row in rows]
            find = Occurrences(Phrases.typed(names, vocabulary).singular(vocabulary), vocabulary)
            found = longest_matches(find(vocabulary.word_of[renumbering][tokens.spelling], tokens.tag))
            starts, ends = tokens.start[found.first] + offset, tokens.end[found.last] + offset
            for phrase, start, end in zip(found.phrase.tolist(), starts.tolist(), ends.tolist(), strict=True):
                spans.append(Span(start, end, text[start:end], names[phrase]))
            offset += len(piece.text)
        return spans

    def mark(self, text: str, *, model: str | None = None) -> str:
        """`text` with the listed compounds joined: apple_tree."""
        return MarkedText("", text, self.spans(text, model=model)).joined()

    @cached_property
    def _names(self) -> list[str]:
        return list(map(tidy, self))

    @cached_property
    def _rows_by_start(self) -> dict[str, list[int]]:
        """So that marking a short text costs little however long the list is."""
        rows = defaultdict(list)
        for row, name in enumerate(self._names):
            rows[words_of(name)[0].lower()].append(row)
        return rows
