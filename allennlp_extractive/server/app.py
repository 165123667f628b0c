"""The routes."""

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from allennlp_extractive import __version__
from allennlp_extractive.reading.limits import MAX_SERVED_TOKENS
from allennlp_extractive.reports import heat_map
from allennlp_extractive.server import schema
from allennlp_extractive.server.bodies import Refusal
from allennlp_extractive.server.options import FORMATS
from allennlp_extractive.server.service import Served, Service

if TYPE_CHECKING:
    from fastapi import FastAPI

_HEADERS = {"X-Content-Type-Options": "nosniff", "Cache-Control": "no-store"}


def create_app(
    summarizer: Served | Mapping[str, Served],
    *,
    max_body: int,
    max_queue: int,
    max_tokens: int = MAX_SERVED_TOKENS,
) -> "FastAPI":
    """The ASGI application, for bodies of up to `max_body` bytes and `max_queue` in each queue.

    `summarizer` may be several models by name, of which the first is the default.
    """
    from fastapi import FastAPI, Request, Response
    from fastapi.responses import HTMLResponse, JSONResponse

    # FastAPI's own pages of documentation load their scripts from another site.
    app = FastAPI(title="allennlp-extractive", version=__version__, docs_url=None, redoc_url=None)
    models = summarizer if isinstance(summarizer, Mapping) else {"default": summarizer}
    service = Service(models, max_body, max_queue, max_tokens)
    page = heat_map.page_start(with_form=True, models=list(models)) + heat_map.PAGE_END

    @app.post("/summarize", operation_id="summarize", openapi_extra=schema.SUMMARIZE)
    async def summarize(request: Request) -> Response:
        """Summarize a record, each of a list of records, or uploaded files."""
        try:
            answer, form = await service.answer(request)
            return Response(answer, 200, _HEADERS, FORMATS[form])
        except Refusal as refusal:
            headers = _HEADERS | ({"Retry-After": "1"} if refusal.status == 503 else {})
            return Response(json.dumps(refusal.body), refusal.status, headers, FORMATS["json"])

    @app.head("/health", include_in_schema=False, response_model=None)
    @app.get("/health", operation_id="health", openapi_extra=schema.HEALTH, response_model=None)
    async def health() -> dict[str, Any]:
        """Answers without waiting for the model."""
        return {"status": "ok", "queued": service.queued}

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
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
