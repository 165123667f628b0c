"""No slow client and no long text keeps a short request waiting."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from allennlp_extractive import Pipeline
from allennlp_extractive.server import bodies, listening
from tests.server.client import MILL, ask, connect, wait_for_queue

pytest.importorskip("fastapi")

LONG = {"id": "long", "text": "Rain fell on the mill. " * 5000}


def start_upload(connection, declared, sent):
    connection.putrequest("POST", "/summarize")
    connection.putheader("Content-Length", str(declared))
    connection.endheaders(b" " * sent)


@pytest.mark.parametrize("earlier", [b"", b"GET /health HTTP/1.1\r\nHost: a\r\n\r\n"])
def test_a_half_sent_header_is_dropped(serve, monkeypatch, earlier):
    monkeypatch.setattr(listening, "HEADER_SECONDS", 1)
    port = int(serve(Pipeline("lead")).rpartition(":")[2])
    with socket.create_connection(("127.0.0.1", port), timeout=30) as client:
        client.sendall(earlier)
        while earlier and client.recv(1000)[-1:] not in b"}":
            pass
        client.sendall(b"POST /summarize HTTP/1.1\r\nHo")
        assert client.recv(1000) == b""


def test_a_stalled_upload_outlasts_the_header_s_limit_but_not_its_own(serve, monkeypatch):
    monkeypatch.setattr(listening, "HEADER_SECONDS", 1)
    monkeypatch.setattr(bodies, "UPLOAD_SECONDS", 2)
    assert ask(serve(Pipeline("lead")), b"{", headers={"Content-Length": "10"}).status == 408


def test_stalled_uploads_take_no_place_in_the_queue(serve):
    address = serve(Pipeline("lead"), max_queue=2)
    with ExitStack() as stack:
        for _ in range(64):
            start_upload(stack.enter_context(connect(address)), 99_000, 10_000)
        assert ask(address, {"text": MILL}).status == 200


def test_the_memory_of_arriving_bodies_is_bounded_and_given_back(serve):
    address = serve(Pipeline("lead"), max_body=200_000, max_queue=1)

    def wait_for(status):
        assert any(ask(address, LONG).status == status for _ in range(100))

    with connect(address) as stalled:
        start_upload(stalled, 200_000, 99_000)
        wait_for(503)
        assert ask(address, {"text": MILL}).status == 200
    wait_for(200)


def test_a_short_request_passes_a_long_one(serve, monkeypatch):
    release, run, pipelines = threading.Event(), Pipeline.run, {}

    def slow_if_long(pipeline, records):
        pipelines[records[0].id] = pipeline
        if records[0].id == "long":
            release.wait(60)
        return run(pipeline, records)

    monkeypatch.setattr(Pipeline, "run", slow_if_long)
    address = serve(Pipeline("lead"), max_body=200_000, max_queue=1)
    with ThreadPoolExecutor() as threads:
        long = threads.submit(ask, address, LONG)
        wait_for_queue(address, 1)
        short, is_long_done = ask(address, {"id": "short", "text": MILL}), long.done()
        release.set()
    assert (short.status, is_long_done, long.result().status) == (200, False, 200)
    assert pipelines["long"]._system is not pipelines["short"]._system
