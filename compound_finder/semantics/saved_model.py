"""Trained models on disk."""

from dataclasses import dataclass
from typing import Any, ClassVar, Self

from compound_finder.core.archive import Archive, check_stamp, pack, stamp
from compound_finder.core.atomic import PathLike
from compound_finder.core.errors import require
from compound_finder.core.options import public
from compound_finder.files.destination import Destination
from compound_finder.files.settings import Writing
from compound_finder.semantics.training import Weights
from compound_finder.semantics.vectors import Vectors

_VERSION = 1
SAVE_A_MODEL = "save a model with `compound-finder compose --save`"


@dataclass(frozen=True)
class SavedModel:
    """Weights mean something only among the vectors that they were trained on, so they name those."""

    kind: ClassVar[str]
    name: str
    weights: Weights
    trained_on: str

    @public(Writing)
    def save(self, path: PathLike, *, force: bool = False) -> None:
        """Write the model for `load_model`.

        Args:
            path: Any name will do.
        """
        with Destination(path, force=force).open() as file:
            file.write(pack(self.members()))

    def members(self) -> dict[str, Any]:
        header = stamp(self.kind, _VERSION) | {
            "name": self.name,
            "vectors": self.trained_on,
            "weights": [*self.weights],
        }
        return {"header": header} | self.weights

    @classmethod
    def load(cls, path: PathLike) -> Self:
        archive = Archive(path, SAVE_A_MODEL)
        header = archive.json("header")
        check_stamp(header, cls.kind, _VERSION, path)
        return cls(header["name"], {key: archive.array(key) for key in header["weights"]}, header["vectors"])

    def fits(self, vectors: Vectors) -> bool:
        return self.trained_on == vectors.fingerprint

    def check_fits(self, vectors: Vectors) -> None:
        require(
            {f"the {self.kind} was trained on other vectors: run `compound-finder compose` again": self.fits(vectors)}
        )
