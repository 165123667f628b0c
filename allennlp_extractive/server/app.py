"""The routes, and the queue in front of the model."""

import asyncio
import json
import logging
import traceback
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING, Any

from allennlp_extractive import __version__
from allennlp_extractive.inference.isolation import run_each
from allennlp_extractive.inference.pipeline import Pipeline
from allennlp_extractive.inference.predicted import RecordPredictor, predicted_results
from allennlp_extractive.reading.limits import MAX_SERVED_TOKENS
from allennlp_extractive.reading.sizes import TEXT_AND_REFERENCE_KEYS, size_checked
from allennlp_extractive.reports import heat_map
from allennlp_extractive.server import schema
from allennlp_extractive.server.bodies import Refusal, check_size, parse_body, read_body

if TYPE_CHECKING:
    from fastapi import FastAPI, Request

logger = logging.getLogger(__name__)

_MEDIA_TYPES = {"json": "application/json", "html": "text/html"}
_HEADERS = {"X-Content-Type-Options": "nosniff", "Cache-Control": "no-store"}


class _Queue:
    """Gives the model one request at a time, in a thread that leaves the server free to answer.

    Requests are never batched together, so an answer is the same to the last digit under any load,
    and a transformer's tokenizer never meets two threads.
    """

    def __init__(
        self, summarizer: Pipeline | RecordPredictor, max_body: int, max_queue: int, max_tokens: int
    ) -> None:
        self.length = 0
        self._max_tokens = max_tokens
        self._summarizer, self._max_body, self._max_queue = summarizer, max_body, max_queue
        self._run = (
            summarizer.run
            if isinstance(summarizer, Pipeline)
            else partial(predicted_results, summarizer)
        )
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="model")
        self._turn = asyncio.Lock()

    async def answer(self, request: "Request", form: str) -> bytes:
        check_size(int(request.headers.get("content-length", 0)), self._max_body)
        if self.length >= self._max_queue:
            raise Refusal(503, f"the queue is full, with {self.length} request(s); try again soon")
        self.length += 1
        try:
            body = await read_body(request, self._max_body)
            async with self._turn:
                if await request.is_disconnected():
                    raise Refusal(400, "the connection closed while the request waited")
                loop = asyncio.get_running_loop()
                return await loop.run_in_executor(self._thread, self._summarize, body, form)
        finally:
            self.length -= 1

    def _summarize(self, body: bytes, form: str) -> bytes:
        records, is_list = parse_body(body)
        records = [size_checked(r, TEXT_AND_REFERENCE_KEYS, self._max_tokens) for r in records]
        failures = []

        def describe(error: Exception) -> str:
            # The error's message might quote the document, so only its type and place are logged.
            name, frame = type(error).__name__, traceback.extract_tb(error.__traceback__)[-1]
            logger.error("the model raised %s at %s:%s", name, frame.filename, frame.lineno)
            failures.append(name)
            return name

        outcomes = run_each(self._run, records, describe)
        if not is_list and outcomes[0].error is not None:
            raise Refusal(500 if failures else 422, outcomes[0].error, id=outcomes[0].id)
        results = [outcome.to_json() for outcome in outcomes]
        if form == "json":
            text = json.dumps(results if is_list else results[0], ensure_ascii=False)
        else:
            pairs = zip(records, results, strict=True)
            text = "\n".join(heat_map.heat_map(*pair, self._summarizer.splitter) for pair in pairs)
        return text.encode("utf-8", "backslashreplace")


def create_app(
    summarizer: Pipeline | RecordPredictor,
    *,
    max_body: int,
    max_queue: int,
    max_tokens: int = MAX_SERVED_TOKENS,
) -> "FastAPI":
    """The ASGI application, for bodies of up to `max_body` bytes and `max_queue` at a time."""
    from fastapi import FastAPI, Request, Response
    from fastapi.responses import HTMLResponse, JSONResponse

    # FastAPI's own pages of documentation load their scripts from another site.
    app = FastAPI(title="allennlp-extractive", version=__version__, docs_url=None, redoc_url=None)
    queue = _Queue(summarizer, max_body, max_queue, max_tokens)
    page = heat_map.page_start(with_form=True) + heat_map.PAGE_END

    @app.post("/summarize", operation_id="summarize", openapi_extra=schema.SUMMARIZE)
    async def summarize(request: Request) -> Response:
        """Summarize a record, or each of a list of records."""
        form = request.query_params.get("format", "json")
        try:
            if form not in _MEDIA_TYPES:
                raise Refusal(422, f"'format' is {form!r:.40}; give json or html")
            return Response(await queue.answer(request, form), 200, _HEADERS, _MEDIA_TYPES[form])
        except Refusal as refusal:
            headers = _HEADERS | ({"Retry-After": "1"} if refusal.status == 503 else {})
            return Response(json.dumps(refusal.body), refusal.status, headers, _MEDIA_TYPES["json"])

    @app.get("/health", operation_id="health", openapi_extra=schema.HEALTH, response_model=None)
    async def health() -> dict[str, Any]:
        """Answers without waiting for the model."""
        return {"status": "ok", "queued": queue.length}

    @app.get("/", include_in_schema=False)
    async def form_page() -> Response:
        return HTMLResponse(page, headers=_HEADERS)

    @app.exception_handler(404)
    @app.exception_handler(405)
    async def no_such_route(request: Request, error: Any) -> Response:
        message = f"{error.detail}; the routes are POST /summarize, GET /health and GET /"
        return JSONResponse({"error": message}, error.status_code, error.headers)

    describe = app.openapi
    app.openapi = lambda: describe() | {"components": {"schemas": schema.COMPONENTS}}  # type: ignore[method-assign]
    return app
