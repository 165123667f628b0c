"""Workers that are processes on this machine.

Each has a pipe of its own, so the death of either end shows at the other. `ProcessPoolExecutor`
would leave its workers running after `kill -9`, and cannot stop them in the middle of a chunk.
"""

import logging
import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any

from allennlp_extractive.commands.bulk.chunks import Chunk
from allennlp_extractive.commands.bulk.job import Job, Outcome
from allennlp_extractive.commands.bulk.pool import Pool, worker_died
from allennlp_extractive.commands.stopping import STOP_SIGNALS
from allennlp_extractive.errors import ExtractiveError


def start_method(job: Job) -> str:
    """A fork shares the loaded model. CUDA and the system libraries of macOS do not survive one."""
    return "fork" if sys.platform == "linux" and job.cuda_device < 0 else "spawn"


@contextmanager
def process_pool(job: Job, workers: int) -> Iterator[Pool]:
    context: Any = multiprocessing.get_context(start_method(job))
    os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")
    processes: list[Any] = []
    pipes: list[Connection] = []
    idle: SimpleQueue[Connection] = SimpleQueue()

    def exchange(chunk: Chunk) -> Outcome:
        pipe = idle.get()
        try:
            pipe.send(chunk)
            answer: Outcome | ExtractiveError = pipe.recv()
        except (EOFError, OSError):
            raise worker_died(chunk) from None
        finally:
            idle.put(pipe)
        if isinstance(answer, ExtractiveError):
            raise answer
        return answer

    threads = ThreadPoolExecutor(workers)  # They start at the first chunk, after the last fork.
    try:
        with _ignoring_interrupts():
            for _ in range(workers):
                ours, theirs = context.Pipe()
                pipes.append(ours)
                idle.put(ours)
                inherited = pipes if start_method(job) == "fork" else []
                process = context.Process(target=_work, args=(job, theirs, inherited), daemon=True)
                process.start()
                processes.append(process)
                theirs.close()
        yield Pool(lambda chunk: threads.submit(exchange, chunk).result, lambda: 2 * workers + 1)
    finally:
        for process in processes:
            process.kill()
        threads.shutdown(cancel_futures=True)
        for process, pipe in zip(processes, pipes, strict=False):
            process.join()
            pipe.close()


@contextmanager
def _ignoring_interrupts() -> Iterator[None]:
    """Workers inherit this from their first moment, and so leave Ctrl-C to the parent."""
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _work(job: Job, pipe: Connection, inherited: Sequence[Connection]) -> None:
    for number in STOP_SIGNALS:  # A fork has the parent's handlers, and nothing to clean up.
        if callable(signal.getsignal(number)):
            signal.signal(number, signal.SIG_DFL)
    for parents_end in inherited:
        parents_end.close()
    logging.getLogger().addHandler(logging.NullHandler())
    os.environ["OMP_NUM_THREADS"] = "1"  # For a torch that is yet to be imported.
    if torch := sys.modules.get("torch"):
        torch.set_num_threads(1)
    with suppress(EOFError, OSError):  # The parent has gone.
        while True:
            chunk = pipe.recv()
            try:
                pipe.send(job.run(chunk))
            except ExtractiveError as error:
                pipe.send(error)
