"""One ONNX graph, ready to run."""

import os
from collections.abc import Mapping

import numpy as np

from allennlp_extractive.errors import InputError
from allennlp_extractive.inference.exported.model_file import FIX

_FATAL_ONLY = 4  # An error is raised too, and need not also be printed.


class Graph:
    """Runs in the caller's thread, so it survives `fork`, and several threads can share it.

    The networks are so small that more threads would only slow them.
    """

    def __init__(self, content: bytes) -> None:
        # Unless this is set before its import, ONNX Runtime reports to its makers, and keeps an
        # identifier in the home folder.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = _FATAL_ONLY
        # Every document has its own shapes, and an arena would keep a book's memory for ever.
        options.enable_mem_pattern = options.enable_cpu_mem_arena = False
        try:
            self._session = onnxruntime.InferenceSession(content, options, ["CPUExecutionProvider"])
        except Exception as error:  # Its errors have no common base class.
            cause = " ".join(str(error).split())
            raise InputError(f"ONNX Runtime refuses its graph ({cause:.200}); {FIX}") from None
        self._inputs = [value.name for value in self._session.get_inputs()]
        self._outputs = [value.name for value in self._session.get_outputs()]

    def __call__(self, values: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
        """The outputs by name. The graph takes those of `values` that it needs."""
        outputs = self._session.run(self._outputs, {name: values[name] for name in self._inputs})
        return dict(zip(self._outputs, outputs, strict=True))
