"""The bundled pipeline's layers as graphs for ONNX Runtime. scripts/export_network.py makes them."""

import os
from pathlib import Path

# ONNX Runtime reports its use to its maker, unless it is told not to before it starts.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
import onnxruntime

onnxruntime.disable_telemetry_events()

GRAPHS = Path(__file__).with_name("graphs")
MIXING, IN_FLOATS, IN_8_BITS = "mixing.onnx", "scoring.onnx", "scoring-8-bits.onnx"
# Tokens: few enough to stay in cache. Every product has this many rows, padded if need be, so a token's
# arithmetic does not depend on where in the text it stands.
BLOCK = 512


def session_for(graph: str) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # other processes have the other cores
    options.log_severity_level = 3  # errors only
    return onnxruntime.InferenceSession(GRAPHS / graph, options, providers=["CPUExecutionProvider"])
