"""The tagger's weights as an ONNX graph, and back."""

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from lexreader.model.arrays import Weights

_OPSET = 17
_IR_VERSION = 8


def write_graph(weights: Weights) -> bytes:
    """From `inputs`, one row a sentence, to `scores`, whose softmax is each part's probability."""
    node = helper.make_node
    projected = "projection" in weights
    hidden = weights["gru_state"].shape[2]
    width = weights["projection"].shape[0] if projected else weights["gru_input"].shape[2]
    projection = [
        node("Gemm", ["inputs", "projection", "projection_bias"], ["sum"]),
        node("Relu", ["sum"], ["read"]),
    ]
    nodes = [
        *(projection if projected else [node("Identity", ["inputs"], ["read"])]),
        node("Unsqueeze", ["read", "batch_axis"], ["sequence"]),
        node(
            "GRU",
            ["sequence", "gru_input", "gru_state", "gru_bias"],
            ["directions"],
            hidden_size=hidden,
            direction="bidirectional",
            linear_before_reset=1,
        ),
        node("Flatten", ["directions"], ["states"], axis=1),
        node("Concat", ["states", "read"] if projected else ["states"], ["top"], axis=1),
        node("Gemm", ["top", "output", "output_bias"], ["scores"]),
    ]
    # Weights that only training uses ride along, so that a model can be trained further from its graph.
    constants = [numpy_helper.from_array(array.astype(np.float32), name) for name, array in weights.items()]
    graph = helper.make_graph(
        nodes,
        "tagger",
        [helper.make_tensor_value_info("inputs", TensorProto.FLOAT, ["sentences", width])],
        [
            helper.make_tensor_value_info(
                "scores", TensorProto.FLOAT, ["sentences", len(weights["output_bias"])]
            )
        ],
        [*constants, numpy_helper.from_array(np.array([1], np.int64), "batch_axis")],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", _OPSET)], ir_version=_IR_VERSION)
    serialised: bytes = model.SerializeToString()
    return serialised


def read_weights(graph: bytes) -> Weights:
    constants = onnx.load_from_string(graph).graph.initializer
    return {c.name: numpy_helper.to_array(c) for c in constants if c.data_type == TensorProto.FLOAT}
