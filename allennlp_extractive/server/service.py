"""From a request to the bytes of its answer, with short requests kept clear of long ones."""

import json
import logging
import traceback
from collections.abc import Mapping, Sequence
from copy import copy
from functools import partial
from typing import TYPE_CHECKING

from allennlp_extractive.inference.isolation import run_each
from allennlp_extractive.inference.pipeline import Pipeline
from allennlp_extractive.inference.predicted import RecordPredictor, predicted_results
from allennlp_extractive.inference.result import Result
from allennlp_extractive.reading.merging import merged
from allennlp_extractive.reading.records import Record
from allennlp_extractive.reading.sizes import TEXT_AND_REFERENCE_KEYS, size_checked
from allennlp_extractive.reports import heat_map
from allennlp_extractive.server import uploads
from allennlp_extractive.server.bodies import SHORT, Arrivals, Refusal, parse_body, read_body
from allennlp_extractive.server.lanes import Lane
from allennlp_extractive.server.options import Options

if TYPE_CHECKING:
    from fastapi import Request

logger = logging.getLogger(__name__)

Served = Pipeline | RecordPredictor


class Service:
    """Has a lane for short texts, one for long ones, and one that reads uploaded files.

    Each of the first two has its own copy of a `Pipeline`, since a user's archive need not be safe
    in two threads. A predictor cannot be copied, so all its requests share a lane.
    """

    def __init__(
        self, models: Mapping[str, Served], max_body: int, max_queue: int, max_tokens: int
    ) -> None:
        self._models, self._max_body, self._max_tokens = models, max_body, max_tokens
        self._copies = {name: copy(m) for name, m in models.items() if isinstance(m, Pipeline)}
        self._arrivals = Arrivals(max_queue * max_body)
        self._short, self._long, self._files = (
            Lane(name, max_queue) for name in ("short", "long", "files")
        )

    @property
    def queued(self) -> int:
        return self._short.length + self._long.length + self._files.length

    async def answer(self, request: "Request") -> tuple[bytes, str]:
        """The answer and its format, or a `Refusal`."""
        given, content_type = request.query_params, request.headers.get("content-type", "")
        body = await read_body(request, self._max_body, self._arrivals)
        kind = uploads.media_type(content_type)
        if given.get("filename") or kind == uploads.FORM or kind in uploads.ENDINGS:
            unpack = partial(self._unpack, body, content_type, given)
            records, options = await self._files.run(request, unpack)
            size = sum(map(uploads.size, records))

            def read() -> tuple[list[Record], bool]:
                return records, len(records) > 1
        else:
            options, size = Options.read(given, self._models), len(body)

            def read() -> tuple[list[Record], bool]:
                return parse_body(body)

        is_long = size > SHORT and options.model in self._copies
        lane, models = (self._long, self._copies) if is_long else (self._short, self._models)
        model = models[options.model]
        answer = await lane.run(request, lambda: self._summarize(model, *read(), options))
        return answer, options.format

    def _unpack(
        self, body: bytes, content_type: str, given: Mapping[str, str]
    ) -> tuple[list[Record], Options]:
        upload = uploads.Upload.of(body, content_type, given.get("filename", ""))
        fields = {key: value for key, value in upload.fields.items() if key != "text"}
        options = Options.read({**given, **fields}, self._models)
        return upload.records(self._max_body), options

    def _summarize(
        self, model: Served, records: Sequence[Record], is_list: bool, options: Options
    ) -> bytes:
        if options.merge:
            records, is_list = [merged(records)], False
        records = [
            size_checked(options.applied_to(record), TEXT_AND_REFERENCE_KEYS, self._max_tokens)
            for record in records
        ]
        results = [result.to_json() for result in _results(model, records, is_list)]
        if options.format == "json":
            text = json.dumps(results if is_list else results[0], ensure_ascii=False)
        else:
            pairs = zip(records, results, strict=True)
            text = "\n".join(heat_map.heat_map(*pair, model.splitter) for pair in pairs)
            text += heat_map.index([heat_map.index_entry(record) for record in records])
        return text.encode("utf-8", "backslashreplace")


def _results(model: Served, records: Sequence[Record], is_list: bool) -> list[Result]:
    failures = []

    def describe(error: Exception) -> str:
        # The error's message might quote the document, so only its type and place are logged.
        name, frame = type(error).__name__, traceback.extract_tb(error.__traceback__)[-1]
        logger.error("the model raised %s at %s:%s", name, frame.filename, frame.lineno)
        failures.append(name)
        return name

    run = model.run if isinstance(model, Pipeline) else partial(predicted_results, model)
    results = run_each(run, records, describe)
    if not is_list and results[0].error is not None:
        raise Refusal(500 if failures else 422, results[0].error, id=results[0].id)
    return results
