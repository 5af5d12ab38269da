"""The only importer of onnxruntime, whose telemetry is on unless turned off before it loads."""

import os
import sys
from functools import cached_property
from pathlib import Path

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
if sys.platform == "win32":
    from importlib.util import find_spec

    # onnxruntime needs the Visual C++ runtime, which a new Windows lacks and Qt's wheel carries.
    if (_qt := find_spec("shiboken6")) and _qt.origin:
        os.add_dll_directory(str(Path(_qt.origin).parent))

import onnxruntime

from lexreader.core.errors import ModelError
from lexreader.i18n import _
from lexreader.model.arrays import Floats, Indices

onnxruntime.disable_telemetry_events()


class Graph:
    """An ONNX graph, ready to run. It gives its first output."""

    def __init__(self, source: bytes | Path, threads: int = 1) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.log_severity_level = 4
        # The arena would keep the longest decision's memory for good.
        options.enable_cpu_mem_arena = False
        try:
            self._session = onnxruntime.InferenceSession(source, options, ["CPUExecutionProvider"])
        except Exception as error:  # onnxruntime's errors share no base class
            raise ModelError(_("The model's ONNX graph is damaged.")) from error

    @cached_property
    def width(self) -> int:
        """How many columns its first input has."""
        return int(self._session.get_inputs()[0].shape[-1])

    def __call__(self, **inputs: Floats | Indices) -> Floats:
        output: Floats = self._session.run(None, inputs)[0]
        return output
