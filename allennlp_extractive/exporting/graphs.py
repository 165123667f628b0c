"""Record the stages of a model as ONNX graphs."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr
from io import StringIO
from typing import Any

import torch

from allennlp_extractive.exporting.recurrent import with_onnx_operators
from allennlp_extractive.exporting.stages import (
    DocumentStage,
    SentenceStage,
    SetStage,
    Stage,
    Tensors,
)
from allennlp_extractive.inference.exported.inputs import Arrays, InputMaker
from allennlp_extractive.inference.exported.system import set_inputs
from allennlp_extractive.models.sentence_extractor import SentenceExtractor
from allennlp_extractive.text.document import Document

_OPSET = 18
_IR_VERSION = 10
"""Both are old enough for every ONNX Runtime that the package allows."""

_VARYING_AXIS = {"candidates": None, "unigram_counts": 1, "bigram_counts": 1}
"""For any other input, the first axis varies with the document."""


def record_graphs(
    model: SentenceExtractor, settings: dict[str, Any], example: Document
) -> dict[str, bytes]:
    """Run the stages on the example, each on what the earlier ones gave, and record them."""
    model, maker = with_onnx_operators(model), InputMaker(settings)
    tokens = maker.tokenize(example)
    values = _tensors(tokens.layout | maker.embedder_inputs(tokens))
    values |= _tensors(maker.features(example, tokens, None))
    if settings.get("forecasts"):
        values |= _tensors({"ngrams": tokens.ngrams()})
    stages = {"sentences": SentenceStage(model), "document": DocumentStage(model)}
    if sets := settings["sets"]:
        stages["sets"] = SetStage(model)
        best = list(range(min(sets["candidates"], len(tokens.lengths))))
        values |= _tensors(set_inputs(tokens, best, sets["candidates"]))
    graphs = {}
    with torch.no_grad(), _quietly():
        for name, stage in stages.items():
            outputs = stage.eval()(values)
            graphs[name] = _record(stage, values, list(outputs))
            values |= {key: value.clone() for key, value in outputs.items()}
    return graphs


def _tensors(arrays: Arrays) -> Tensors:
    return {name: torch.tensor(array) for name, array in arrays.items()}


def _record(stage: Stage, values: Tensors, outputs: list[str]) -> bytes:
    axes = {name: _VARYING_AXIS.get(name, 0) for name in values}
    shapes = {
        n: {} if axis is None else {axis: torch.export.Dim.DYNAMIC} for n, axis in axes.items()
    }
    program: Any = torch.onnx.export(
        stage,
        kwargs={"values": values},
        dynamic_shapes={"values": shapes},
        input_names=list(values),
        output_names=outputs,
        opset_version=_OPSET,
        dynamo=True,
        verbose=False,
    )
    model = program.model
    used = [value for value in model.graph.inputs if value.uses() or value.is_graph_output()]
    model.graph.inputs[:] = used
    model.ir_version = _IR_VERSION
    _drop_notes(model)
    return program.model_proto.SerializeToString()


def _drop_notes(model: Any) -> None:
    """The exporter notes each node's stack trace, which holds paths of the exporting machine."""
    for graph in model.graphs():
        values = [*graph.inputs, *graph.initializers.values()]
        for part in (graph, *graph, *values, *(value for node in graph for value in node.outputs)):
            part.metadata_props.clear()


@contextmanager
def _quietly() -> Iterator[None]:
    """The exporter logs, warns and prints about its own workings."""
    level = logging.root.manager.disable
    logging.disable(logging.CRITICAL)
    try:
        with warnings.catch_warnings(), redirect_stderr(StringIO()):
            warnings.simplefilter("ignore")
            yield
    finally:
        logging.disable(level)
