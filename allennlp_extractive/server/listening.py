"""Open the server's port, and run an application on it."""

import socket
from typing import TYPE_CHECKING, Any

from allennlp_extractive.errors import InputError, import_extra

if TYPE_CHECKING:
    from uvicorn import Server

_SECONDS_TO_FINISH = 5
"""For the requests in hand when the server is told to stop."""

HEADER_SECONDS = 10.0
"""For a request's header to arrive. uvicorn has no such limit of its own."""


def import_server() -> Any:
    import_extra("fastapi", extra="serve", purpose="serve")
    return import_extra("uvicorn", extra="serve", purpose="serve")


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise InputError(
            f"cannot listen on {host}, port {port} ({cause}); choose another --host or --port"
        ) from None
    # asyncio sets this only on sockets that it opens. Without it, each answer can wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def make_server(app: Any) -> "Server":
    """There is no access log, since a client might put a document in a query string."""
    uvicorn = import_server()
    config = uvicorn.Config(
        app,
        log_config=None,
        access_log=False,
        lifespan="off",
        ws="none",
        http=_protocol_with_header_limit(),
        timeout_graceful_shutdown=_SECONDS_TO_FINISH,
    )
    return uvicorn.Server(config)


def _protocol_with_header_limit() -> type:
    from uvicorn.protocols.http.auto import AutoHTTPProtocol

    class Protocol(AutoHTTPProtocol):  # type: ignore[misc, valid-type]
        def connection_made(self, transport: Any) -> None:
            super().connection_made(transport)
            self._limit = self.loop.call_later(HEADER_SECONDS, self._close_unless_answering)

        def on_response_complete(self) -> None:
            self._limit.cancel()
            self._limit = self.loop.call_later(HEADER_SECONDS, self._close_unless_answering)
            super().on_response_complete()

        def connection_lost(self, error: Exception | None) -> None:
            self._limit.cancel()
            super().connection_lost(error)

        def _close_unless_answering(self) -> None:
            if self.cycle is None or self.cycle.response_complete:
                self.transport.close()

    return Protocol
