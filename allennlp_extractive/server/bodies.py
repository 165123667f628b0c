"""From a request's bytes to records, or to the reason for refusing them."""

import asyncio
import json
from typing import TYPE_CHECKING, Any

from allennlp_extractive.reading.records import Record, json_record

if TYPE_CHECKING:
    from fastapi import Request

MAX_RECORDS = 1000
"""In one request. Bytes alone would not bound the work, since `{}` is a record."""

UPLOAD_SECONDS = 60.0
"""A request holds its place in the queue while it arrives, so it may not take for ever."""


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


async def read_body(request: "Request", limit: int) -> bytes:
    """Stops at the limit also where no length was declared."""

    async def read() -> bytes:
        body = bytearray()
        while True:
            message = await request.receive()
            if message["type"] != "http.request":
                raise Refusal(400, "the connection closed before the body's end")
            body += message.get("body", b"")
            check_size(len(body), limit)
            if not message.get("more_body"):
                return bytes(body)

    try:
        return await asyncio.wait_for(read(), UPLOAD_SECONDS)
    except asyncio.TimeoutError:
        raise Refusal(408, f"the body had not arrived after {UPLOAD_SECONDS:g} seconds") from None


def parse_body(body: bytes) -> tuple[list[Record], bool]:
    """The records, and whether they came as a list."""
    try:
        value = json.loads(body, strict=False)
    except (ValueError, RecursionError) as error:
        cause = "nested too deeply" if isinstance(error, RecursionError) else error
        raise Refusal(
            400, f'the body is not JSON in UTF-8 ({cause}); send one such as {{"text": "..."}}'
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
