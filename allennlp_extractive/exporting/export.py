"""From an archive to an exported model that has been checked against it."""

import random
from importlib.util import find_spec
from itertools import chain
from pathlib import Path

import numpy as np
import torch

from allennlp_extractive.errors import InputError
from allennlp_extractive.exporting.settings import NotExportable, Settings, describe
from allennlp_extractive.inference.exported.model_file import ModelFile, is_exported
from allennlp_extractive.inference.exported.system import exported_system
from allennlp_extractive.inference.isolation import describe_error
from allennlp_extractive.inference.result import Result
from allennlp_extractive.inference.system import System
from allennlp_extractive.predictors.loading import load_summarizer
from allennlp_extractive.predictors.summarizer import Summarizer
from allennlp_extractive.reading.records import Record

_TOLERANCE = 1e-3
"""Of a score. Rounding gives about 1e-6, and a wrongly recorded graph far more."""

_EXAMPLE = (11, 23, 17, 9, 14, 30, 12, 19, 8, 21, 13, 16)
_PROBES = ((1,), (6,), (2, 40), (25, 3, 1, 70, 12), tuple(range(4, 44)) * 4)
"""The words in each sentence of the document that is recorded, and of those that check it."""

_OTHER_WORDS = ("Ada", "Lovelace", "1843", "(notes),", "don't", "zzyzx")


def export(archive: Path) -> ModelFile:
    """Raises `NotExportable`, with the cause, for a model that must stay an archive."""
    if is_exported(archive):
        raise InputError(f"{archive} is exported already; give the model.tar.gz of a training")
    summarizer = load_summarizer(archive)
    try:
        file = _model_file(summarizer)
        _check(exported_system(file), summarizer.as_system(), file.settings)
    except NotExportable as error:
        raise NotExportable(
            f"{archive} cannot be exported: {error}; it still runs as it is, with --model"
        ) from error
    return file


def _model_file(summarizer: Summarizer) -> ModelFile:
    if type(summarizer) is not Summarizer:
        raise NotExportable(f"its predictor, {type(summarizer).__name__}, has no exported form")
    settings = describe(summarizer._model, summarizer._dataset_reader)
    if "baseline" in settings:
        return ModelFile(settings, {})
    if not (find_spec("torch.onnx.ops") and find_spec("onnxscript")):
        raise NotExportable(
            f"recording a network takes onnxscript and torch 2.8 or later, and this is torch "
            f"{torch.__version__}; export it on Python 3.11 or later, for use on any"
        )
    from allennlp_extractive.exporting.graphs import record_graphs

    example = summarizer.as_system().read(_made_up(settings, _EXAMPLE), summarizer.splitter)
    try:
        return ModelFile(settings, record_graphs(summarizer._model, settings, example))  # type: ignore[arg-type]
    except Exception as error:  # A user's module may do anything.
        cause = describe_error(error.__cause__ or error)  # type: ignore[arg-type]
        raise NotExportable(f"torch cannot record its network ({cause})") from error


def _check(exported: System, original: System, settings: Settings) -> None:
    records = [_made_up(settings, lengths) for lengths in (*_PROBES, _EXAMPLE)]
    expected = original.run(records, original.splitter)
    try:
        found = exported.run(records, exported.splitter)
    except Exception as error:  # ONNX Runtime's errors have no common base class.
        raise NotExportable(f"its recorded network fails ({describe_error(error)})") from error
    for ours, theirs in zip(found, expected, strict=True):
        if not np.allclose(_scores(ours), _scores(theirs), rtol=_TOLERANCE, atol=_TOLERANCE):
            raise NotExportable("its recorded network gives other scores than the archive")


def _scores(result: Result) -> np.ndarray:
    return np.array([sentence.score for sentence in result.sentences], float)


def _made_up(settings: Settings, lengths: tuple[int, ...]) -> Record:
    """A document of the model's commonest words, which repeat as in a real one."""
    vocabularies = settings.get("word_ids", {}).values()
    common = chain.from_iterable(vocabulary["words"][2:200] for vocabulary in vocabularies)
    words = [*_OTHER_WORDS, *filter(str.strip, common)]
    generator = random.Random(0)
    sentences = [" ".join(generator.choices(words, k=length)) for length in lengths]
    return Record({"sentences": sentences}, "", "1")
