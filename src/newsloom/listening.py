"""Serving an HTTP application on a port."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from ipaddress import ip_address

import uvicorn
from starlette.types import ASGIApp
from yarl import URL

from newsloom.errors import NewsloomError

LOOPBACK = "127.0.0.1"
_SECONDS_TO_FINISH = 5


@dataclass(frozen=True, slots=True)
class Listener:
    socket: socket.socket

    @property
    def url(self) -> str:
        host, port = self.socket.getsockname()[:2]
        return str(URL.build(scheme="http", host=host, port=port, path="/"))

    @property
    def is_loopback(self) -> bool:
        return ip_address(self.socket.getsockname()[0]).is_loopback


@contextmanager
def listen(host: str, port: int) -> Iterator[Listener]:
    """Opened before anything slow is loaded, so that a port in use is refused at once."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        opened = socket.create_server((host, port), family=family)
    except OSError as error:
        raise NewsloomError(
            f"Port {port} of {host} is in use or closed to you. Pass another --port or --host."
        ) from error
    with opened:
        # Accepted connections inherit this. Without it an answer in two parts waits 40 ms.
        opened.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        yield Listener(opened)


def serve_app(app: ASGIApp, listener: Listener) -> None:
    """Until Ctrl-C or SIGTERM, which are how a server ends and so no failure."""
    # Which proxies to believe is the application's decision; Uvicorn would believe loopback.
    config = uvicorn.Config(
        app,
        log_config=None,
        log_level="warning",
        proxy_headers=False,
        timeout_graceful_shutdown=_SECONDS_TO_FINISH,
    )
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener.socket])
