"""A place to which Apprise sends messages. Its URL is a secret."""

import hashlib
import logging
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from pydantic import SecretStr

from newsloom.errors import NewsloomError
from newsloom.newsroom.messages import Message

# These write URLs, or parts of them, and what the service answered.
_LOGGERS = ("apprise", "urllib3.connection", "urllib3.connectionpool", "urllib3.poolmanager")


class Destination:
    def __init__(self, url: SecretStr, position: int) -> None:
        from apprise import Apprise

        with _unlogged():
            service = Apprise.instantiate(url.get_secret_value())
        if service is None:
            raise NewsloomError(
                f"Destination {position} in the setting alerts.destinations is not a URL that"
                " Apprise can use. Its documentation gives the form for each service."
            )
        self._service = service
        self.key = destination_key(url)
        self.name = f"{service.service_name} (destination {position})"

    def send(self, message: Message) -> bool:
        with _unlogged():
            try:
                # A message too long for the service would otherwise be refused for ever.
                return bool(
                    self._service.notify(
                        body=message.body,
                        title=message.title,
                        body_format="text",
                        overflow="truncate",
                    )
                )
            # A service's own code can raise anything, with the URL in its message.
            except Exception:
                return False


def destination_key(url: SecretStr) -> str:
    return hashlib.sha256(url.get_secret_value().encode(errors="replace")).hexdigest()[:16]


@contextmanager
def _unlogged() -> Iterator[None]:
    thread = threading.get_ident()

    def is_from_elsewhere(record: logging.LogRecord) -> bool:
        return record.thread != thread

    with ExitStack() as filters:
        for logger in map(logging.getLogger, _LOGGERS):
            logger.addFilter(is_from_elsewhere)
            filters.callback(logger.removeFilter, is_from_elsewhere)
        yield
