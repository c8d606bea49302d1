"""The whole product in one process: the collector, the runner and the desk."""

import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import uvicorn

from newsloom.collect import collect_forever
from newsloom.errors import NewsloomError
from newsloom.home import Desk
from newsloom.pipeline.runner import Runner
from newsloom.web import create_app

_LOOPBACK = "127.0.0.1"
# Time to finish a batch. Work that is cut off is still pending, and is done at the next start.
_SECONDS_TO_STOP = 10


@contextmanager
def listen(port: int) -> Iterator[tuple[socket.socket, str]]:
    """A socket on loopback, and its address for a browser."""
    try:
        listener = socket.create_server((_LOOPBACK, port))
    except OSError as error:
        raise NewsloomError(
            f"Port {port} is in use or closed to you. Pass another --port."
        ) from error
    with listener:
        yield listener, f"http://{_LOOPBACK}:{listener.getsockname()[1]}/"


def serve_desk(desk: Desk, listener: socket.socket, notice: str | None = None) -> None:
    stop = threading.Event()
    runner = Runner(desk.store, desk.settings)
    workers = [
        threading.Thread(target=runner.run, args=[stop], daemon=True),
        threading.Thread(
            target=collect_forever, args=[desk.store, desk.settings.collect, stop], daemon=True
        ),
    ]
    for worker in workers:
        worker.start()
    try:
        config = uvicorn.Config(create_app(desk.store, notice), log_level="warning")
        # Ctrl-C and SIGTERM are how a server ends, so they are no failure.
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])
    finally:
        stop.set()
        for worker in workers:
            worker.join(_SECONDS_TO_STOP)
