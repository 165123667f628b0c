"""Run a command, and measure its time and memory."""

import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

import psutil

COMMAND = str(Path(sys.executable).with_name("allennlp-extractive"))


@dataclass
class Measurement:
    seconds: float
    megabytes: float
    """The peak of the command's resident set plus what its workers do not share."""
    output: str


def measure(*command) -> Measurement:
    peak, workers, next_sample, start = 0, 0, 0.0, time.perf_counter()
    with TemporaryFile("w+") as output:
        with subprocess.Popen(list(map(str, command)), stdout=output) as process:
            parent = psutil.Process(process.pid)
            while process.poll() is None:
                if time.perf_counter() >= next_sample:
                    next_sample = time.perf_counter() + 0.5  # Reading a worker's share is slow.
                    with suppress(psutil.Error):
                        workers = sum(child.memory_full_info().uss for child in parent.children())
                with suppress(psutil.Error):
                    peak = max(peak, parent.memory_info().rss + workers)
                time.sleep(0.01)
        seconds = time.perf_counter() - start
        if process.returncode:
            raise SystemExit(f"This failed: {' '.join(map(str, command))}")
        output.seek(0)
        return Measurement(seconds, peak / 1e6, output.read())
