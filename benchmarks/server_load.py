"""Hold many clients on `allennlp-extractive serve`, over loopback, and check every answer.

    python benchmarks/server_load.py CORPUS [--model ARCHIVE] [--clients 16] [--seconds 60]

Each document is first sent alone. Under load, an answer is wrong unless it has the same bytes.
A client sends one document a request, and its next when it has the answer. One more asks for
/health ten times a second. The exit status is 1 if any answer was wrong or failed.
"""

import argparse
import json
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPException
from itertools import cycle, islice

import numpy as np
from measuring import COMMAND

from allennlp_extractive.reading.corpus import read_records

Case = tuple[bytes | None, bytes | None]
"""A body and its right answer. With None for both, any answer from /health will do."""


@dataclass
class Tally:
    seconds: list[float] = field(default_factory=list)
    wrong: int = 0
    failed: int = 0


@contextmanager
def server(model: str | None) -> Iterator[str]:
    command = [COMMAND, "serve", "--port", "0", *(["--model", model] if model else [])]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            line = process.stderr.readline()
            if not line.startswith("Serving on"):
                raise SystemExit(f"The server did not start: {line}")
            ThreadPoolExecutor(1).submit(sys.stderr.writelines, process.stderr)
            yield line.split()[2].removeprefix("http://")
        finally:
            process.terminate()


def ask(connection: HTTPConnection, body: bytes | None) -> bytes:
    connection.request(*(("POST", "/summarize", body) if body else ("GET", "/health")))
    response = connection.getresponse()
    answer = response.read()
    if response.status != 200:
        raise HTTPException(f"{response.status}: {answer!r}")
    return answer


def client(address: str, cases: Sequence[Case], end: float, pause: float = 0) -> Tally:
    tally = Tally()
    with closing(HTTPConnection(address, timeout=60)) as connection:
        for body, expected in cycle(cases):
            if (start := time.perf_counter()) > end:
                break
            try:
                answer = ask(connection, body)
                tally.wrong += expected is not None and answer != expected
            except (HTTPException, OSError):
                tally.failed += 1
                connection.close()
            tally.seconds.append(time.perf_counter() - start)
            time.sleep(pause)
    return tally


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("corpus")
    parser.add_argument("--model", help="default: the bundled one")
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--documents", type=int, default=500)
    args = parser.parse_args()
    records = islice(read_records(args.corpus), args.documents)
    bodies = [json.dumps(record.fields).encode() for record in records]

    with server(args.model) as address, ThreadPoolExecutor(args.clients + 1) as threads:
        with closing(HTTPConnection(address, timeout=60)) as connection:
            cases = [(body, ask(connection, body)) for body in bodies]
        start = time.perf_counter()
        end = start + args.seconds
        firsts = [number * len(cases) // args.clients for number in range(args.clients)]
        load = [threads.submit(client, address, cases[i:] + cases[:i], end) for i in firsts]
        health = [threads.submit(client, address, [(None, None)], end, 0.1)]
        routes = {"/summarize": [f.result() for f in load], "/health": [f.result() for f in health]}
        elapsed = time.perf_counter() - start

    print("| Route | Clients | Requests | A second | p50 | p99 | Wrong | Failed |")
    print("|---|---|---|---|---|---|---|---|")
    for route, tallies in routes.items():
        seconds = [value for tally in tallies for value in tally.seconds]
        p50, p99 = 1000 * np.percentile(seconds, [50, 99])
        print(
            f"| `{route}` | {len(tallies)} | {len(seconds):,} | {len(seconds) / elapsed:,.0f} "
            f"| {p50:,.0f} ms | {p99:,.0f} ms "
            f"| {sum(t.wrong for t in tallies)} | {sum(t.failed for t in tallies)} |"
        )
    return any(tally.wrong or tally.failed for tallies in routes.values() for tally in tallies)


if __name__ == "__main__":
    sys.exit(main())
