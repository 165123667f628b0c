import json
import os
import signal
import socket
from itertools import count, islice
from pathlib import Path

import pytest

from allennlp_extractive.commands.bulk import cluster
from allennlp_extractive.commands.bulk.chunks import make_chunks
from allennlp_extractive.commands.bulk.job import Job
from allennlp_extractive.commands.bulk.partial_file import PartialFile
from allennlp_extractive.commands.bulk.pool import Pool
from allennlp_extractive.reading.records import Record


@pytest.mark.parametrize("form", ["text", "jsonl", "html"])
def test_workers_give_the_same_bytes_and_messages(summarize, corpus, form):
    alone = summarize(corpus, "--format", form, status=1)
    assert summarize(corpus, "--format", form, "--workers", 3, status=1) == alone
    assert alone.err.endswith("130 record(s): 128 summarized (0 with warnings), 2 failed\n")


def test_an_endless_input_is_read_only_a_little_ahead():
    numbers = count()
    records = (Record({"text": "Rain."}, "", str(number)) for number in numbers)
    pool = Pool(lambda chunk: lambda: None, capacity=lambda: 5)
    chunks = [chunk for chunk, _ in islice(pool.run(make_chunks(records)), 50)]
    done = [int(record.id) for chunk in chunks for record in chunk.records]
    assert done == list(range(len(done)))
    assert next(numbers) - len(done) <= 5 * 128


def test_long_documents_make_small_chunks():
    records = [Record({"text": "a" * 600_000}, "", "1")] * 5
    assert [len(chunk.records) for chunk in make_chunks(records)] == [2, 2, 1]


def test_a_record_too_deep_to_send_is_one_bad_record(summarize):
    deep = '{"id": "deep", "text": "Rain.", "meta": ' + "[" * 600 + "]" * 600 + "}"
    Path("a.jsonl").write_text(f'{deep}\n{{"text": "Snow."}}')
    out, _ = summarize("a.jsonl", "--workers", 2, "--format", "jsonl", status=1)
    first, second = map(json.loads, out.splitlines())
    assert (first["id"], second["summary"]) == ("deep", "Snow.")
    assert "nested" in first["error"]


def test_the_death_of_a_process_stops_the_run_where_it_can_be_resumed(
    summarize, corpus, monkeypatch
):
    run, parent = Job.run, os.getpid()

    def fatal(job, chunk):
        if chunk.records[0].id == 56 and os.getpid() != parent:
            os.kill(os.getpid(), signal.SIGKILL)
        return run(job, chunk)

    monkeypatch.setattr(Job, "run", fatal)
    _, err = summarize(corpus, "--workers", 2, "--output", "out.txt", status=1)
    assert f"a worker died on {corpus}, line 57 to {corpus}, line 120" in err
    assert not Path("out.txt").exists()
    assert "after 56 records" in summarize(corpus, "--output", "out.txt", "--resume", status=1).err
    assert Path("out.txt").read_text(encoding="utf-8") == summarize(corpus, status=1).out


def test_a_dask_cluster_outlives_a_worker(summarize, corpus, monkeypatch):
    distributed = pytest.importorskip("distributed")
    expected = summarize(corpus, "--format", "jsonl", status=1).out
    save = PartialFile.save
    with (
        distributed.LocalCluster(
            host="127.0.0.1",
            protocol="tcp",
            processes=True,
            dashboard_address=None,
            n_workers=1,
            threads_per_worker=1,
        ) as local,
        distributed.Client(local, set_as_default=False) as client,
    ):
        (first,) = client.run(os.getpid).values()

        def save_and_kill(file, chunk, outcome):
            if not file.counts.records:
                os.kill(first, signal.SIGKILL)
            save(file, chunk, outcome)

        monkeypatch.setattr(PartialFile, "save", save_and_kill)
        summarize(corpus, "--scheduler", local.scheduler_address, "--output", "o.jsonl", status=1)
        assert Path("o.jsonl").read_text(encoding="utf-8") == expected
        (second,) = client.run(os.getpid).values()
        assert second != first
        assert not [name for name in local.scheduler.worker_plugins if "allennlp" in name]


def test_a_scheduler_that_does_not_answer_gives_one_line(summarize, corpus, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        _, err = summarize(corpus, "--scheduler", address, status=1)
    assert f"no Dask scheduler answers at {address}" in err
    assert err.count("\n") == 1
