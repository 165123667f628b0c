import threading
from contextlib import ExitStack

import pytest


@pytest.fixture
def serve():
    """Start a real server on a free loopback port, in a thread; give its address."""
    from allennlp_extractive.server.app import create_app
    from allennlp_extractive.server.listening import address, listen, make_server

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
