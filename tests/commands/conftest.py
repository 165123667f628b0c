import json
import threading
from contextlib import ExitStack

import pytest

from allennlp_extractive.commands.main import main


@pytest.fixture
def summarize(archive_of, capsys, tmp_path, monkeypatch):
    """Run the command in a scratch folder; give its standard output and error."""
    monkeypatch.chdir(tmp_path)

    def summarize(*arguments, model="nn_se", status=0):
        archive = archive_of(model)
        capsys.readouterr()
        assert main(["summarize", "--model", str(archive), *map(str, arguments)]) == status
        return capsys.readouterr()

    return summarize


@pytest.fixture
def corpus(tmp_path):
    """Five chunks of short records, numbered from 0. Those of 3 and 70 are bad."""
    text = "The café sold {} rolls. Costs rose. Staff {}were told. Talks start on Monday."
    records = [{"id": n, "text": text.format(n, "and guests " * (n % 7))} for n in range(130)]
    records[3]["text"] = records[70]["text"] = 5
    path = tmp_path / "corpus.jsonl"
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


@pytest.fixture
def serve():
    """Start a real server on a free loopback port, in a thread; give its address."""
    from allennlp_extractive.commands.server.app import create_app
    from allennlp_extractive.commands.server.listening import address, listen, make_server

    with ExitStack() as stack:

        def serve(summarizer, max_body=100_000, max_queue=64, **options):
            listener = stack.enter_context(listen("127.0.0.1", 0))
            server = make_server(
                create_app(summarizer, max_body=max_body, max_queue=max_queue, **options)
            )
            thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
            thread.start()
            stack.callback(thread.join, 30)
            stack.callback(setattr, server, "should_exit", True)
            return address(listener)

        yield serve
