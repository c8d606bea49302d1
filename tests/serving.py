"""An HTTP application on a loopback port, in a thread of the test."""

import threading
from contextlib import contextmanager

import uvicorn

from newsloom.listening import LOOPBACK, listen


@contextmanager
def serving(app, port=0):
    """Yields its URL."""
    server = uvicorn.Server(uvicorn.Config(app, log_level="critical"))
    with listen(LOOPBACK, port) as listener:
        thread = threading.Thread(target=server.run, args=[[listener.socket]])
        url = listener.url
        thread.start()
        try:
            yield url
        finally:
            server.should_exit = True
            thread.join()
