"""The chance that a compound is an established term: a small network, which scripts/train_termhood.py trains."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Self

import numpy as np
from scipy.special import expit

from compound_finder.core.archive import Archive
from compound_finder.core.arrays import Array
from compound_finder.ranking.cues import Cues

MODEL = Path(__file__).with_name("termhood.zip")
_BLOCK = 4096
_DECIMALS = 6  # beyond these, a product may depend on the row's place in its block


@dataclass(frozen=True)
class TermhoodModel:
    """One hidden layer of rectified units, over cues that are standardised and kept within what training saw."""

    cue_names: list[str]
    bounds: Array  # the lowest and the highest value of each cue
    mean: Array
    scale: Array
    hidden_weights: Array
    hidden_bias: Array
    output_weights: Array
    output_bias: Array

    @classmethod
    def load(cls, path: Path) -> Self:
        archive = Archive(path, "install compound-finder again")
        arrays = (name for name in cls.__dataclass_fields__ if name != "cue_names")
        return cls(archive.json("cue_names"), *(archive.array(name).astype(np.float64) for name in arrays))

    def members(self) -> dict[str, Any]:
        return {name: value if name == "cue_names" else value.astype(np.float32) for name, value in vars(self).items()}

    def standardised(self, cues: Cues, rows: Array | slice) -> Array:
        return (
            np.stack([cues[name][rows] for name in self.cue_names], axis=1).clip(*self.bounds) - self.mean
        ) / self.scale

    def __call__(self, cues: Cues) -> Array:
        logits = np.zeros(len(cues[self.cue_names[0]]))
        for start in range(0, len(logits), _BLOCK):
            block = slice(start, start + _BLOCK)
            hidden = np.maximum(self.standardised(cues, block) @ self.hidden_weights + self.hidden_bias, 0)
            logits[block] = hidden @ self.output_weights + self.output_bias
        return expit(logits.round(_DECIMALS))


@cache
def bundled_model() -> TermhoodModel:
    return TermhoodModel.load(MODEL)
