"""Hold many clients on `allennlp-extractive serve`, over loopback, and check every answer.

    python benchmarks/server_load.py CORPUS [--model MODEL] [--seconds 30] [--release CHECKOUT]

Each document is first sent alone. Under load, an answer is wrong unless it has the same bytes.
A client sends one document a request, and its next when it has the answer. One more asks for
/health ten times a second. Then one client goes on while other uploads stall and a very long text
is sent again and again. The exit status is 1 if any answer was wrong or failed.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPException
from itertools import cycle, islice

import numpy as np
from measuring import COMMAND

from allennlp_extractive.reading.corpus import read_documents

STALLED = 100

Case = tuple[bytes | None, bytes | None]
"""A body and its right answer. With None for both, any answer from /health will do."""


@dataclass
class Tally:
    seconds: list[float] = field(default_factory=list)
    wrong: int = 0
    failed: int = 0


@contextmanager
def server(model: str | None, checkout: str | None = None) -> Iterator[str]:
    """A `checkout` hides the installed package, and its start-up hook."""
    program = [sys.executable, "-m", "allennlp_extractive"] if checkout else [COMMAND]
    command = [*program, "serve", "--port", "0", *(["--model", model] if model else [])]
    places = {"cwd": checkout, "env": os.environ | {"PYTHONPATH": "."}} if checkout else {}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **places) as process:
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


def answers(address: str, bodies: Sequence[bytes]) -> list[Case]:
    with closing(HTTPConnection(address, timeout=60)) as connection:
        return [(body, ask(connection, body)) for body in bodies]


def crowd(address: str, cases: list[Case], clients: int, seconds: float) -> list[list[Tally]]:
    """The tallies of the clients, and of the one that asks for /health."""
    end, firsts = time.perf_counter() + seconds, (n * len(cases) // clients for n in range(clients))
    with ThreadPoolExecutor(clients + 1) as threads:
        load = [threads.submit(client, address, cases[i:] + cases[:i], end) for i in firsts]
        health = threads.submit(client, address, [(None, None)], end, 0.1)
        return [[future.result() for future in load], [health.result()]]


def obstructed(address: str, cases: list[Case], long_text: str, seconds: float) -> list[Tally]:
    """The tallies of a client with short texts, and of one with the long text."""
    end, long = time.perf_counter() + seconds, [(json.dumps({"text": long_text}).encode(), None)]
    with ExitStack() as stack, ThreadPoolExecutor(2) as threads:
        for _ in range(STALLED):
            connection = stack.enter_context(closing(HTTPConnection(address)))
            connection.request("POST", "/summarize", b"{", {"Content-Length": "1000"})
        return list(threads.map(lambda own: client(address, own, end), (cases, long)))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("corpus")
    parser.add_argument("--model")
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--documents", type=int, default=500)
    parser.add_argument("--release", metavar="CHECKOUT", help="an earlier version to compare with")
    args = parser.parse_args()
    texts = [document.text for document in islice(read_documents(args.corpus), args.documents)]
    bodies = [json.dumps({"text": text}).encode() for text in texts]

    with server(args.model) as address:
        cases = answers(address, bodies)
        load, health = crowd(address, cases, args.clients, args.seconds)
        short, long = obstructed(address, cases, "\n\n".join(texts), args.seconds)
    rows = {
        f"{args.clients} clients": load,
        "`/health`, meanwhile": health,
        f"One client, beside {STALLED} stalled uploads and the next": [short],
        f"A text of {sum(len(text.split()) for text in texts):,} words": [long],
    }
    if args.release:
        with server(None, args.release) as address:
            earlier, _ = crowd(address, answers(address, bodies), args.clients, args.seconds)
        rows[f"{args.clients} clients of the earlier version"] = earlier

    print("| Load | Requests | A second | p50 | p99 | Wrong or failed |\n|---|---|---|---|---|---|")
    for name, tallies in rows.items():
        seconds = [value for tally in tallies for value in tally.seconds]
        p50, p99 = 1000 * np.percentile(seconds, [50, 99])
        print(
            f"| {name} | {len(seconds):,} | {len(seconds) / args.seconds:,.1f} | {p50:,.0f} ms "
            f"| {p99:,.0f} ms | {sum(tally.wrong + tally.failed for tally in tallies)} |"
        )
    return any(tally.wrong or tally.failed for tallies in rows.values() for tally in tallies)


if __name__ == "__main__":
    sys.exit(main())
