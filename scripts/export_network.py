"""Write the bundled pipeline's layers as graphs for ONNX Runtime. Run it after each training; it needs `onnx`.

python scripts/export_network.py
"""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
import spacy
from onnx import TensorProto, helper, numpy_helper

from compound_finder.core.arrays import Array
from compound_finder.tagging import network
from compound_finder.tagging.models import BUNDLED_PIPELINE

_EPSILON = 1e-8  # as in thinc's layer norm
_ZERO_POINT = 128
_STATE_RANGE = 4.5  # standard deviations; beyond that, 8 bits clip
_LARGEST_WEIGHT = 63  # without VNNI, a processor's sum of two products overflows above this


@dataclass(frozen=True)
class Maxout:
    """A layer: the largest of some linear pieces, then a layer norm."""

    weights: Array  # pieces × inputs × width
    bias: Array  # pieces × width
    gain: Array
    shift: Array

    @classmethod
    def of(cls, maxout: Any, norm: Any) -> Self:
        weights, bias = maxout.get_param("W").transpose(1, 2, 0), maxout.get_param("b").T
        return cls(weights, bias, norm.get_param("G"), norm.get_param("b"))


class Weights(NamedTuple):
    mix: Maxout  # from a word's embeddings to its vector
    windows: list[Maxout]
    output: Array  # width × labels
    output_bias: Array


class _Graph:
    """Operators take the names of earlier results, or arrays as constants."""

    def __init__(self) -> None:
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def __call__(self, operator: str, *inputs: str | Array | np.generic, **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        self._nodes.append(helper.make_node(operator, names, [result := f"result{len(self._nodes)}"], **attributes))
        return result

    def _constant(self, value: Array | np.generic) -> str:
        self._constants.append(numpy_helper.from_array(np.array(value), name := f"constant{len(self._constants)}"))
        return name

    def rows(self, values: str, start: int, stop: int) -> str:
        return self("Slice", values, np.array([start]), np.array([stop]))

    def normalised(self, pieces: list[str], layer: Maxout) -> str:
        return self("LayerNormalization", self("Max", *pieces), layer.gain, layer.shift, epsilon=_EPSILON)

    def to_bytes(self, inputs: dict[str, int], outputs: list[str]) -> bytes:
        graph = helper.make_graph(
            self._nodes,
            "tagger",
            [helper.make_tensor_value_info(name, kind, None) for name, kind in inputs.items()],
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs],
            self._constants,
        )
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=8).SerializeToString()


def mixing(weights: Weights) -> bytes:
    """From words' `embeddings`, side by side, to their vectors."""
    graph, mix = _Graph(), weights.mix
    pieces = [graph("Gemm", "embeddings", *each) for each in zip(mix.weights, mix.bias, strict=True)]
    return graph.to_bytes({"embeddings": TensorProto.FLOAT}, [graph.normalised(pieces, mix)])


def scoring(weights: Weights, tokens: int, *, in_8_bits: bool) -> bytes:
    """From so many tokens' `word` and the words' `vectors` to scores. Each window drops a token at both ends."""
    graph = _Graph()
    state = graph("Gather", "vectors", "word")
    mean, variance = weights.mix.shift, weights.mix.gain**2
    for layer in weights.windows:
        if in_8_bits:
            # The scale is fixed, not taken from the block, so that no token's tag depends on distant ones.
            scale = np.float32(np.mean(np.abs(mean) + _STATE_RANGE * np.sqrt(variance)) / _ZERO_POINT)
            window = _window(graph, graph("QuantizeLinear", state, scale, np.uint8(_ZERO_POINT)), tokens)
            pieces = [
                _product_in_8_bits(graph, window, scale, *each) for each in zip(layer.weights, layer.bias, strict=True)
            ]
        else:
            window = _window(graph, state, tokens)
            pieces = [graph("Gemm", window, *each) for each in zip(layer.weights, layer.bias, strict=True)]
        state = graph("Add", graph.normalised(pieces, layer), graph.rows(state, 1, tokens - 1))
        mean, variance, tokens = mean + layer.shift, variance + layer.gain**2, tokens - 2
    scores = graph("Gemm", weights.output.T, state, weights.output_bias[:, None], transB=1)
    return graph.to_bytes({"vectors": TensorProto.FLOAT, "word": TensorProto.INT32}, [scores])


def _window(graph: _Graph, state: str, tokens: int) -> str:
    """Each token's row between those of its neighbours."""
    return graph("Concat", *(graph.rows(state, side, tokens - 2 + side) for side in range(3)), axis=1)


def _product_in_8_bits(graph: _Graph, window: str, scale: np.float32, weights: Array, bias: Array) -> str:
    steps = np.abs(weights).max(axis=0) / np.float32(_LARGEST_WEIGHT)
    rounded = np.rint(weights / steps).astype(np.int8)
    inputs = window, rounded, scale, steps, np.uint8(_ZERO_POINT), "", bias
    return graph("MatMulIntegerToFloat", *inputs, domain="com.microsoft")


def main() -> None:
    morphologizer: Any = spacy.load(BUNDLED_PIPELINE).components[0][1]
    nodes, output = list(morphologizer.model.walk(order="dfs_pre")), morphologizer.model.get_ref("softmax")
    maxouts, norms = ([node for node in nodes if node.name == name] for name in ("maxout", "layernorm"))
    mix, *windows = map(Maxout.of, maxouts, norms)
    weights = Weights(mix, windows, output.get_param("W").T, output.get_param("b"))
    (network.GRAPHS / network.MIXING).write_bytes(mixing(weights))
    (network.GRAPHS / network.IN_FLOATS).write_bytes(scoring(weights, network.BLOCK, in_8_bits=False))
    (network.GRAPHS / network.IN_8_BITS).write_bytes(scoring(weights, network.BLOCK, in_8_bits=True))


if __name__ == "__main__":
    main()
