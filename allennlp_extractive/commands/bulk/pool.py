"""Keep any kind of workers busy, and give back their results in the order of the input."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from allennlp_extractive.errors import ExtractiveError

if TYPE_CHECKING:  # A Dask scheduler imports this module, and has no use for AllenNLP.
    from allennlp_extractive.commands.bulk.chunks import Chunk
    from allennlp_extractive.commands.bulk.job import Job, Outcome


@dataclass(frozen=True)
class Pool:
    """Workers that run one `Job`.

    # Parameters

    submit : `Callable`
        Starts a chunk, and returns a function that waits for its outcome.
    capacity : `Callable`
        How many chunks to have under way. It bounds the memory, and may change during a run.
    """

    submit: Callable[["Chunk"], Callable[[], "Outcome"]]
    capacity: Callable[[], int]

    @classmethod
    def in_this_process(cls, job: "Job") -> "Pool":
        return cls(lambda chunk: partial(job.run, chunk), lambda: 1)

    def run(self, chunks: Iterable["Chunk"]) -> Iterator[tuple["Chunk", "Outcome"]]:
        waiting: deque[tuple[Chunk, Callable[[], Outcome]]] = deque()

        def oldest() -> tuple["Chunk", "Outcome"]:
            chunk, outcome = waiting.popleft()
            return chunk, outcome()

        for chunk in chunks:
            waiting.append((chunk, self.submit(chunk)))
            while len(waiting) >= self.capacity():
                yield oldest()
        while waiting:
            yield oldest()


def worker_died(chunk: "Chunk") -> ExtractiveError:
    return ExtractiveError(
        f"a worker died on {chunk.place}; if it ran out of memory, use fewer workers, or divide "
        "the longest document there"
    )
