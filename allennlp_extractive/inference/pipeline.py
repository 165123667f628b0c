"""The Python API."""

import logging
import os
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any

from allennlp_extractive.errors import InputError
from allennlp_extractive.inference.inputs import Input, many_records, one_record
from allennlp_extractive.inference.isolation import run_each
from allennlp_extractive.inference.loading import ModelSource, load_again
from allennlp_extractive.inference.request import Request, Tokenizer
from allennlp_extractive.inference.result import Result
from allennlp_extractive.inference.system import System
from allennlp_extractive.reading.records import Record
from allennlp_extractive.reading.sizes import size_checked
from allennlp_extractive.text.splitters import RuleSplitter, Splitter

logger = logging.getLogger(__name__)

Model = str | os.PathLike[str] | None


class Pipeline:
    """A loaded model. Call it on one document, or stream many through `pipe`.

    A document is a string, a record such as `{"id": 7, "text": ...}`, or a `pathlib.Path`. For
    one summary of several, give `{"documents": [...]}`. A pipeline can be pickled, and used
    after `fork`.

    # Parameters

    model : `str | PathLike`, optional (default = `auto`)
        A name, an exported model, or an archive. An archive is code: load only those you trust.
    language : `str`, optional
        A two-letter code, for sentence splitting.
    max_sentences, max_words, max_bytes, ratio, max_characters, max_tokens : optional
        Upper limits that replace the model's own choice of length. Those of a call replace them
        in turn, and a record's own come first of all.
    tokenizer : `str | PathLike`, optional
        Counts `max_tokens`: a `tokenizer.json`, or the name of a Hugging Face model.
    query : `str`, optional
        A question for the summary to answer.
    keywords : `int`, optional
        How many key phrases to give with it.
    cuda_device : `int`, optional (default = `-1`, the CPU)
    """

    def __init__(
        self,
        model: Model = None,
        *,
        language: str | None = None,
        max_sentences: int | None = None,
        max_words: int | None = None,
        max_bytes: int | None = None,
        ratio: float | None = None,
        max_characters: int | None = None,
        max_tokens: int | None = None,
        tokenizer: Tokenizer = None,
        query: str | None = None,
        keywords: int | None = None,
        cuda_device: int = -1,
    ) -> None:
        limits = (max_sentences, max_words, max_bytes, ratio, max_characters, max_tokens)
        self._request = Request().updated(limits, tokenizer, query, keywords)
        splitter = None if language is None else RuleSplitter(language)
        self._source = ModelSource.of(model, cuda_device)
        self._system = self._source.load()
        self.splitter: Splitter = splitter or self._system.splitter

    def __call__(
        self,
        text: Input,
        *,
        language: str | None = None,
        max_sentences: int | None = None,
        max_words: int | None = None,
        max_bytes: int | None = None,
        ratio: float | None = None,
        max_characters: int | None = None,
        max_tokens: int | None = None,
        tokenizer: Tokenizer = None,
        query: str | None = None,
        keywords: int | None = None,
    ) -> Result:
        """Summarize one document. Raises `InputError` if it cannot be read."""
        limits = (max_sentences, max_words, max_bytes, ratio, max_characters, max_tokens)
        request = self._request.updated(limits, tokenizer, query, keywords)
        return _summarize_one(self._system, text, _splitter(language, self.splitter), request)

    def pipe(
        self,
        inputs: Iterable[Input] | os.PathLike[str],
        *,
        language: str | None = None,
        max_sentences: int | None = None,
        max_words: int | None = None,
        max_bytes: int | None = None,
        ratio: float | None = None,
        max_characters: int | None = None,
        max_tokens: int | None = None,
        tokenizer: Tokenizer = None,
        query: str | None = None,
        keywords: int | None = None,
        batch_size: int = 32,
    ) -> Iterator[Result]:
        """Yield one result for each document, in order, reading at most `batch_size` ahead.

        A path gives every document in its file or folder. A bad document stops nothing: its result
        has an `error`, which is also logged.
        """
        if batch_size < 1:
            raise InputError(f"'batch_size' is {batch_size}; give 1 or more")
        limits = (max_sentences, max_words, max_bytes, ratio, max_characters, max_tokens)
        request = self._request.updated(limits, tokenizer, query, keywords)
        records = (size_checked(request.applied_to(record)) for record in many_records(inputs))
        run = partial(self._system.run, splitter=_splitter(language, self.splitter))
        batches = iter(lambda: list(islice(records, batch_size)), [])
        return (_logged(result) for batch in batches for result in run_each(run, batch))

    def run(self, records: Sequence[Record]) -> list[Result]:
        """For the commands and the server, which check sizes themselves."""
        return self._system.run(list(map(self._request.applied_to, records)), self.splitter)

    def __repr__(self) -> str:
        return f"Pipeline({str(self._source.path or self._source.name)!r})"

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key != "_system"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _system=load_again(state["_source"]))


def summarize(
    text: Input,
    *,
    model: Model = None,
    language: str | None = None,
    max_sentences: int | None = None,
    max_words: int | None = None,
    max_bytes: int | None = None,
    ratio: float | None = None,
    max_characters: int | None = None,
    max_tokens: int | None = None,
    tokenizer: Tokenizer = None,
    query: str | None = None,
    keywords: int | None = None,
) -> Result:
    """Summarize one document, as `Pipeline(model)(text)` does. The model stays loaded."""
    limits = (max_sentences, max_words, max_bytes, ratio, max_characters, max_tokens)
    request = Request().updated(limits, tokenizer, query, keywords)
    system = load_again(ModelSource.of(model))
    return _summarize_one(system, text, _splitter(language, system.splitter), request)


def _splitter(language: str | None, usual: Splitter) -> Splitter:
    return usual if language is None else RuleSplitter(language)


def _summarize_one(system: System, text: Input, splitter: Splitter, request: Request) -> Result:
    (result,) = system.run([size_checked(request.applied_to(one_record(text)))], splitter)
    if result.error is not None:
        raise InputError(result.error)
    return result


def _logged(result: Result) -> Result:
    if result.error is not None:
        logger.warning("%s", result.error)
    return result
