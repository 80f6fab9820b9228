"""The spaCy component. spaCy imports this module whenever it starts, so the rest waits until it is used."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from spacy.language import Language
from spacy.tokens import Doc

if TYPE_CHECKING:
    from compound_finder.ranking.compounds import Compounds

_LIST_FILE = "compounds.json"


class CompoundMarker:
    """Marks the compounds of a saved list in `doc.spans`. Each span's `id_` is its entry in the list."""

    def __init__(self, path: str | None, spans_key: str) -> None:
        self._path, self._spans_key = path, spans_key
        self._loaded: Compounds | None = None

    @property
    def compounds(self) -> "Compounds":
        # Not read at once: a saved pipeline brings its own copy, and the original may be gone.
        if self._loaded is None:
            if self._path is None:
                raise ValueError('add the component with config={"compounds": "the/saved/list.json"}')
            self._loaded = _load(self._path)
        return self._loaded

    def __call__(self, doc: Doc) -> Doc:
        doc.spans[self._spans_key] = [
            span
            for found in self.compounds.spans(doc.text)
            if (
                span := doc.char_span(
                    found.start, found.end, "COMPOUND", span_id=found.compound, alignment_mode="expand"
                )
            )
        ]
        return doc

    def to_disk(self, path: Path, **_: Any) -> None:
        Path(path).mkdir(exist_ok=True)
        self.compounds.save(Path(path) / _LIST_FILE)

    def from_disk(self, path: Path, **_: Any) -> Self:
        self._loaded = _load(Path(path) / _LIST_FILE)
        return self


def _load(path: str | Path) -> "Compounds":
    from compound_finder.ranking.compounds import Compounds

    return Compounds.load(path)


@Language.factory("compound_finder", default_config={"compounds": None, "spans_key": "compounds"})
def make_component(nlp: Language, name: str, compounds: str | None, spans_key: str) -> CompoundMarker:
    return CompoundMarker(compounds, spans_key)
