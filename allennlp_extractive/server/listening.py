"""Open the server's port, and run an application on it."""

import socket
from typing import TYPE_CHECKING, Any

from allennlp_extractive.errors import InputError, import_extra

if TYPE_CHECKING:
    from uvicorn import Server

_SECONDS_TO_FINISH = 5
"""For the requests in hand when the server is told to stop."""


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
        timeout_graceful_shutdown=_SECONDS_TO_FINISH,
    )
    return uvicorn.Server(config)
