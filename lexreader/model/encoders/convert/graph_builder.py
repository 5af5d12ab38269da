"""Building an encoder's ONNX graph, node by node."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from onnx import TensorProto, helper, numpy_helper

from lexreader.core.errors import ModelError
from lexreader.i18n import _

FUSED = "com.microsoft"  # onnxruntime's own operators
_OPSET = 17
_IR_VERSION = 8
_LARGEST = 2_000_000_000  # bytes; a protocol buffer holds no more


class GraphBuilder:
    """From `ids`, one padded row a sentence, and their `lengths`, to one vector a sentence."""

    def __init__(self) -> None:
        inputs = [
            helper.make_tensor_value_info("ids", TensorProto.INT32, ["sentences", "tokens"]),
            helper.make_tensor_value_info("lengths", TensorProto.INT32, ["sentences"]),
        ]
        self._model = helper.make_model(
            helper.make_graph([], "encoder", inputs, []),
            opset_imports=[helper.make_opsetid("", _OPSET), helper.make_opsetid(FUSED, 1)],
            ir_version=_IR_VERSION,
        )
        self._graph = self._model.graph
        self._bytes = 0

    def add(self, operator: str, *inputs: ArrayLike, domain: str = "", **attributes: Any) -> str:
        """The name of a new node's output. An input is such a name, "" for none, or a constant."""
        return self.add_several(1, operator, *inputs, domain=domain, **attributes)[0]

    def add_several(
        self, count: int, operator: str, *inputs: ArrayLike, domain: str = "", **attributes: Any
    ) -> list[str]:
        names = [given if isinstance(given, str) else self._constant(given) for given in inputs]
        outputs = [f"{operator}{len(self._graph.node)}.{index}" for index in range(count)]
        self._graph.node.append(helper.make_node(operator, names, outputs, domain=domain, **attributes))
        return outputs

    def places(self) -> str:
        """0, 1, 2 ... for the tokens of a row."""
        tokens = self.add("Gather", self.add("Shape", "ids"), 1)
        return self.add("Cast", self.add("Range", 0, tokens, 1), to=TensorProto.INT32)

    def is_token(self) -> str:
        """By sentence and place: false for padding."""
        return self.add("Less", self.places(), self.add("Unsqueeze", "lengths", [1]))

    def finish(self, vectors: str) -> bytes:
        self._graph.output.append(helper.make_tensor_value_info(vectors, TensorProto.FLOAT, None))
        serialised: bytes = self._model.SerializeToString()
        return serialised

    def _constant(self, value: ArrayLike) -> str:
        array = np.asarray(value)
        array = array.astype(np.float32, copy=False) if array.dtype.kind == "f" else array
        self._bytes += array.nbytes
        if self._bytes > _LARGEST:
            raise ModelError(_("The encoder is too large: its graph would pass 2 GB."))
        name = f"constant{len(self._graph.initializer)}"
        self._graph.initializer.append(numpy_helper.from_array(array, name))
        return name
