"""Workers that belong to a Dask cluster.

The job and its chunks travel as bytes, so that the scheduler never imports AllenNLP, and a worker
does so in a task's thread and not in the one that sends its heartbeats.
"""

import logging
import pickle
import threading
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from allennlp_extractive import __version__
from allennlp_extractive.commands.bulk.pool import Pool, worker_died
from allennlp_extractive.commands.output import tell
from allennlp_extractive.errors import ExtractiveError, InputError, import_extra
from allennlp_extractive.inference.catalogue import model_name, short_name

if TYPE_CHECKING:
    from allennlp_extractive.commands.bulk.chunks import Chunk
    from allennlp_extractive.commands.bulk.job import Job, Outcome

_CONNECT_SECONDS = 10
_ONE_AT_A_TIME = threading.Lock()
"""A worker's threads share one model, and a transformer's tokenizer is not safe among threads."""


def import_dask() -> Any:
    return import_extra("distributed", extra="dask", purpose="--scheduler")


class _Shipment:
    """A job with its model. The scheduler gives it to each worker, also to those that join."""

    def __init__(self, job: "Job") -> None:
        self.version = __version__
        self.pickled_job = pickle.dumps(job)
        # A worker has the named models already.
        self.archive = b"" if model_name(job.archive) else Path(job.archive or "").read_bytes()
        self.name = short_name(job.archive or "")
        self.job: Job | None = None

    def run(self, pickled_chunk: bytes) -> "Outcome":
        if self.version != __version__:
            raise ExtractiveError(
                f"a worker has allennlp-extractive {__version__}; install {self.version} there"
            )
        with _ONE_AT_A_TIME:
            if self.job is None:
                job = pickle.loads(self.pickled_job)
                with TemporaryDirectory() as folder:
                    if self.archive:
                        job.archive = str(Path(folder, self.name))
                        Path(job.archive).write_bytes(self.archive)
                    job.load()
                self.job, self.archive = job, b""
            return self.job.run(pickle.loads(pickled_chunk))


def _summarize(plugin: str, pickled_chunk: bytes) -> "Outcome":
    shipment: _Shipment = import_dask().get_worker().plugins[plugin].shipment
    return shipment.run(pickled_chunk)


@contextmanager
def cluster_pool(job: "Job", address: str) -> Iterator[Pool]:
    dask = import_dask()
    if job.archive and Path(job.archive).is_dir():
        raise InputError(f"{job.archive} is a folder; give --scheduler the model.tar.gz to send")
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # It has a handler of its own.
    try:
        client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f"no Dask scheduler answers at {address} ({error}); give the address that "
            "`dask scheduler` prints, such as tcp://127.0.0.1:8786"
        ) from None
    name = f"allennlp-extractive-{uuid.uuid4().hex}"

    def submit(chunk: "Chunk") -> Callable[[], "Outcome"]:
        with _cluster_errors(address):
            future = client.submit(_summarize, name, pickle.dumps(chunk), pure=False)

        def outcome() -> "Outcome":
            with _cluster_errors(address):
                try:
                    return future.result()
                except dask.KilledWorker:  # Dask has tried the chunk on several by now.
                    raise worker_died(chunk) from None

        return outcome

    def capacity() -> int:
        with _cluster_errors(address):
            return 2 * sum(client.nthreads().values()) + 1

    try:
        plugin = dask.WorkerPlugin()
        plugin.shipment = _Shipment(job)
        with _cluster_errors(address):
            client.register_plugin(plugin, name=name)
            if not client.nthreads():
                tell(f"Waiting for a worker to join {address}")
        yield Pool(submit, capacity)
    finally:
        with suppress(Exception):  # The scheduler may be what failed.
            if client.status == "running":
                client.unregister_worker_plugin(name)
        client.close()


@contextmanager
def _cluster_errors(address: str) -> Iterator[None]:
    """Dask passes on whatever went wrong on any of its machines, with no common base class."""
    try:
        yield
    except ExtractiveError:
        raise
    except Exception as error:
        cause = " ".join(f"{type(error).__name__}: {error}".split())[:300]
        raise ExtractiveError(
            f"the cluster at {address} failed ({cause}); check that it is running, and that the "
            "scheduler and each worker have allennlp-extractive[dask]"
        ) from error
