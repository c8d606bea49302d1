"""A connection to RabbitMQ for a thread that blocks. Whoever meets an error opens another."""

import asyncio
import logging
import re
import threading
from collections.abc import Coroutine, Iterable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple, TypeVar

import aio_pika
from aio_pika.abc import AbstractChannel, AbstractConnection, AbstractIncomingMessage, AbstractQueue
from aio_pika.exceptions import (
    CONNECTION_EXCEPTIONS,
    AuthenticationError,
    ChannelInvalidStateError,
    ProbableAuthenticationError,
)
from yarl import URL

from newsloom.errors import NewsloomError
from newsloom.store import Store

Result = TypeVar("Result")

# The story writer takes its items from the store, in order. Its queue says that some have come.
WRITER_QUEUE = "stories"
_SECONDS_TO_ANSWER = 20
_SECONDS_TO_CLOSE = 2
# The queues of a desk that is gone remove themselves.
_MILLISECONDS_UNUSED = 7 * 24 * 3600 * 1000
# A password with a bare slash in it would be taken for a host, and shown as one.
_ADDRESS = re.compile(r"amqps?://([^/?#@]*@)?[^/?#@]+([/?][^@#]*)?")
_LOST = "the connection was lost"

# These log the same errors that they raise.
for _library in ("aio_pika", "aiormq"):
    logging.getLogger(_library).setLevel(logging.CRITICAL)


class BrokerError(NewsloomError):
    """RabbitMQ cannot be reached, or refuses."""


class Depth(NamedTuple):
    """The messages that no worker has taken yet, and the workers that take from the queue."""

    ready: int
    workers: int


class Delivery(NamedTuple):
    queue: str
    message: AbstractIncomingMessage


@dataclass(frozen=True, slots=True)
class Broker:
    """One desk's queues. Their names hold its store's identity, so desks can share a server."""

    url: URL
    store: Store

    @contextmanager
    def connect(self) -> Iterator["Link"]:
        prefix = f"newsloom.{self.store.identity()}."
        with _event_loop() as loop:
            link = Link(self.url, prefix, loop)
            try:
                link.open()
                yield link
            finally:
                link.close()


def broker_url(text: str) -> URL:
    """As a `URL`, whose `repr` hides the password."""
    with suppress(ValueError):
        if _ADDRESS.fullmatch(text) and (url := URL(text)).host:
            return url
    raise BrokerError(
        "NEWSLOOM_BROKER, or broker in the settings, is not a usable RabbitMQ URL. Write it as "
        "amqp://user:password@host:5672/, with any @ : / ? # or % in the password percent-encoded."
    )


class Link:
    _channel: AbstractChannel

    def __init__(self, url: URL, prefix: str, loop: asyncio.AbstractEventLoop) -> None:
        self._url = url
        self._prefix = prefix
        self._loop = loop
        self._connection: AbstractConnection | None = None
        self._inbox: SimpleQueue[Delivery] = SimpleQueue()
        self._is_cancelled = False

    def open(self) -> None:
        self._call(self._open())

    def close(self) -> None:
        """What has not been acknowledged goes back to its queue."""
        if self._connection:
            with suppress(BrokerError):
                self._call(self._connection.close(), _SECONDS_TO_CLOSE)

    def depth(self, queue: str) -> Depth:
        """It also makes the queue, if there is none."""
        declared = self._call(self._declare(queue)).declaration_result
        return Depth(declared.message_count or 0, declared.consumer_count or 0)

    def send(self, queue: str, body: bytes) -> None:
        """Returns when the server has confirmed it. An empty message is not kept on disk."""
        mode = aio_pika.DeliveryMode.PERSISTENT if body else aio_pika.DeliveryMode.NOT_PERSISTENT
        message = aio_pika.Message(body, delivery_mode=mode)
        self._call(self._channel.default_exchange.publish(message, self._prefix + queue))

    def listen(self, queues: Iterable[str]) -> None:
        """Each queue delivers its next message when the last has been acknowledged."""
        for queue in queues:
            self._call(self._call(self._declare(queue)).consume(partial(self._deliver, queue)))

    def receive(self, seconds: float) -> list[Delivery]:
        """All that has come, after waiting so long for the first."""
        if self._channel.is_closed or self._is_cancelled:
            raise self._error("a queue was deleted" if self._is_cancelled else _LOST)
        deliveries = []
        with suppress(Empty):
            deliveries.append(self._inbox.get(timeout=seconds))
            while True:
                deliveries.append(self._inbox.get_nowait())
        return deliveries

    def acknowledge(self, delivery: Delivery) -> None:
        self._call(delivery.message.ack())

    async def _open(self) -> None:
        self._connection = await aio_pika.connect(self._url)
        self._channel = await self._connection.channel(
            publisher_confirms=True, on_return_raises=True
        )
        await self._channel.set_qos(prefetch_count=1)
        underlay = await self._channel.get_underlay_channel()
        underlay.on_consumer_cancel_callbacks.add(self._note_cancelled)

    async def _declare(self, queue: str) -> AbstractQueue:
        arguments: dict[str, Any] = {"x-expires": _MILLISECONDS_UNUSED}
        if queue == WRITER_QUEUE:
            arguments["x-max-length"] = 1
        name = self._prefix + queue
        return await self._channel.declare_queue(name, durable=True, arguments=arguments)

    async def _deliver(self, queue: str, message: AbstractIncomingMessage) -> None:
        self._inbox.put(Delivery(queue, message))

    def _note_cancelled(self, _: object) -> None:
        self._is_cancelled = True

    def _call(self, call: Coroutine[Any, Any, Result], wait: float = _SECONDS_TO_ANSWER) -> Result:
        try:
            return asyncio.run_coroutine_threadsafe(call, self._loop).result(wait)
        except (AuthenticationError, ProbableAuthenticationError):
            raise self._error("it refuses this user or password") from None
        except (TimeoutError, CancelledError):
            raise self._error("it does not answer") from None
        except ChannelInvalidStateError:
            raise self._error(_LOST) from None
        except CONNECTION_EXCEPTIONS as error:
            raise self._error(str(error) or _LOST) from None

    def _error(self, cause: str) -> BrokerError:
        return BrokerError(
            f"RabbitMQ at {self._url.host_port_subcomponent} cannot be used: {cause}. "
            "Check that it is running, and that NEWSLOOM_BROKER names it."
        )


@contextmanager
def _event_loop() -> Iterator[asyncio.AbstractEventLoop]:
    """In a thread of its own, which answers the server's heartbeats during a long batch."""
    started: Future[asyncio.AbstractEventLoop] = Future()
    ended = asyncio.Event()

    async def run() -> None:
        started.set_result(asyncio.get_running_loop())
        await ended.wait()

    thread = threading.Thread(target=asyncio.run, args=[run()], daemon=True)
    thread.start()
    loop = started.result()
    try:
        yield loop
    finally:
        loop.call_soon_threadsafe(ended.set)
        thread.join(_SECONDS_TO_CLOSE)
