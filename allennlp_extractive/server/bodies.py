"""From a request's bytes to records, or to the reason for refusing them."""

import asyncio
import json
import math
from typing import TYPE_CHECKING, Any

from allennlp_extractive.reading.records import Record, json_record

if TYPE_CHECKING:
    from fastapi import Request

MAX_RECORDS = 1000
"""In one request. Bytes alone would not bound the work, since `{}` is a record."""

UPLOAD_SECONDS = 60.0

SHORT = 100_000
"""The most bytes or characters of a short request: about 16,000 words."""


class Refusal(Exception):
    """An answer with an error status, and `{"error": message}` as its body."""

    def __init__(self, status: int, message: str, **fields: Any) -> None:
        super().__init__(message)
        self.status = status
        self.body = {**fields, "error": message}


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise Refusal(
            413,
            f"the body is over the limit of {limit:,} bytes; send less at a time, "
            "or start the server with a larger --max-body",
        )


class Arrivals:
    """Bounds the memory of the bodies that are still arriving. A short one is never refused."""

    def __init__(self, max_bytes: float = math.inf) -> None:
        self._room = max_bytes

    async def read(self, request: "Request", limit: int) -> bytes:
        body = bytearray()
        try:
            while True:
                message = await request.receive()
                if message["type"] != "http.request":
                    raise Refusal(400, "the connection closed before the body's end")
                body += (piece := message.get("body", b""))
                self._room -= len(piece)
                check_size(len(body), limit)
                if self._room < 0 and len(body) > SHORT:
                    raise Refusal(503, "too many large requests are arriving; try again soon")
                if not message.get("more_body"):
                    return bytes(body)
        finally:
            self._room += len(body)


async def read_body(request: "Request", limit: int, arrivals: Arrivals | None = None) -> bytes:
    """Stops at the limit also where no length was declared."""
    check_size(int(request.headers.get("content-length", 0)), limit)
    try:
        return await asyncio.wait_for((arrivals or Arrivals()).read(request, limit), UPLOAD_SECONDS)
    except asyncio.TimeoutError:
        raise Refusal(408, f"the body had not arrived after {UPLOAD_SECONDS:g} seconds") from None


def parse_body(body: bytes) -> tuple[list[Record], bool]:
    """The records, and whether they came as a list."""
    try:
        value = json.loads(body, strict=False)
    except (ValueError, RecursionError) as error:
        cause = "nested too deeply" if isinstance(error, RecursionError) else error
        raise Refusal(
            400,
            f'the body is not JSON in UTF-8 ({cause}); send one such as {{"text": "..."}}, '
            "or for a file, add ?filename=NAME",
        ) from None
    if not isinstance(value, list):
        return [json_record(value, origin="", default_id="1")], False
    if len(value) > MAX_RECORDS:
        raise Refusal(413, f"the list has {len(value):,} records; send at most {MAX_RECORDS:,}")
    records = [
        json_record(item, origin=f"record {number}", default_id=str(number))
        for number, item in enumerate(value, start=1)
    ]
    return records, True
