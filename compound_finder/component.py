"""The spaCy component. spaCy imports this module whenever it starts, so the rest waits until it is used."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import filter_spans, minibatch

import compound_finder as cf

if TYPE_CHECKING:
    from compound_finder.discovery.marking import MarkedText
    from compound_finder.ranking.compounds import Compounds

_LIST_FILE = "compounds.json"


class CompoundMarker:
    """Marks the compounds of a saved list in `doc.spans`. Each span's `id_` is its entry in the list."""

    def __init__(self, path: str | None, spans_key: str, merge: bool) -> None:
        self._path, self._spans_key, self._merge = path, spans_key, merge
        self._loaded: Compounds | None = None

    @property
    def compounds(self) -> "Compounds":
        # Not read at once: a saved pipeline brings its own copy, and the original may be gone.
        if self._loaded is None:
            if self._path is None:
                raise cf.CompoundFinderError('add the component with config={"compounds": "the/saved/list.json"}')
            self._loaded = cf.Compounds.load(self._path)
        return self._loaded

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        for batch in minibatch(docs, batch_size):
            for doc, marked in zip(batch, self.compounds.pipe(doc.text for doc in batch), strict=True):
                if self._merge:
                    _merge(doc, _spans_in(doc, marked))
                doc.spans[self._spans_key] = _spans_in(doc, marked)
                yield doc

    def to_bytes(self, **_: Any) -> bytes:
        return self.compounds.to_bytes()

    def from_bytes(self, data: bytes, **_: Any) -> Self:
        self._loaded = cf.Compounds.from_bytes(data)
        return self

    def to_disk(self, path: Path, **_: Any) -> None:
        Path(path).mkdir(exist_ok=True)
        (Path(path) / _LIST_FILE).write_bytes(self.to_bytes())  # as spaCy does with the rest of the pipeline

    def from_disk(self, path: Path, **_: Any) -> Self:
        self._loaded = cf.Compounds.load(Path(path) / _LIST_FILE)
        return self


def _spans_in(doc: Doc, marked: "MarkedText") -> list[Span]:
    spans = (
        doc.char_span(found.start, found.end, "COMPOUND", span_id=found.compound, alignment_mode="expand")
        for found in marked.spans
    )
    return [span for span in spans if span]


def _merge(doc: Doc, spans: list[Span]) -> None:
    with doc.retokenize() as retokenizer:
        for span in filter_spans(spans):  # the pipeline's own tokens may be wider, and make two overlap
            attributes: dict[Any, Any] = {"LEMMA": span.id_, "NORM": span.id_}
            if not doc.has_annotation("DEP"):
                # spaCy gives the token the tags of the span's root, and without a parse takes the first word for that.
                attributes |= {"POS": span[-1].pos, "TAG": span[-1].tag, "MORPH": str(span[-1].morph)}
            retokenizer.merge(span, attributes)


@Language.factory("compound_finder", default_config={"compounds": None, "spans_key": "compounds", "merge": False})
def make_component(nlp: Language, name: str, compounds: str | None, spans_key: str, merge: bool) -> CompoundMarker:
    return CompoundMarker(compounds, spans_key, merge)
