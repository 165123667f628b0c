"""The queues in front of the threads that do a request's work."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, TypeVar

from allennlp_extractive.server.bodies import Refusal

if TYPE_CHECKING:
    from fastapi import Request

T = TypeVar("T")


class Lane:
    """Does one request's work at a time, in a thread that leaves the server free to answer.

    Requests are never batched together, so an answer is the same to the last digit under any load.
    What only one lane uses, such as a transformer's tokenizer or PDFium, never meets two threads.
    """

    def __init__(self, name: str, places: int) -> None:
        self.length = 0
        self._places = places
        self._thread = ThreadPoolExecutor(1, thread_name_prefix=name)
        self._turn = asyncio.Lock()

    async def run(self, request: "Request", work: Callable[[], T]) -> T:
        if self.length >= self._places:
            raise Refusal(503, f"the queue is full, with {self.length} request(s); try again soon")
        self.length += 1
        try:
            async with self._turn:
                if await request.is_disconnected():
                    raise Refusal(400, "the connection closed while the request waited")
                return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        finally:
            self.length -= 1
