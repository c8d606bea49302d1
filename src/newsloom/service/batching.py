"""Joining the passages of concurrent requests into batches."""

import asyncio
from collections import deque
from dataclasses import dataclass

from newsloom.errors import NewsloomError
from newsloom.records import Sentiment
from newsloom.sentiment.passages import Passage
from newsloom.sentiment.scorer import Scorer

# The work and the memory grow with the characters, though even an empty passage costs some.
MOST_CHARACTERS_WAITING = 500_000
_LEAST_CHARACTERS = 100
_BATCH = 256
# While one batch is tokenised or answered, the other keeps the cores busy.
_BATCHES_AT_ONCE = 2


class OverloadedError(Exception):
    """More passages are waiting than the service would finish before their clients gave up."""


class UnscorableError(Exception):
    """The model failed on a request's own passages, so to send them again would not help."""


@dataclass(frozen=True, slots=True)
class _Request:
    lang: str
    passages: list[Passage]
    answer: asyncio.Future[list[Sentiment]]

    @property
    def characters(self) -> int:
        return sum(max(len(passage.text), _LEAST_CHARACTERS) for passage in self.passages)


class Batcher:
    """No request waits for others: a batch is whatever came while the models were busy."""

    def __init__(self, scorer: Scorer) -> None:
        self._scorer = scorer
        self._queue: deque[_Request] = deque()
        self._waiting = 0
        self._workers: set[asyncio.Task[None]] = set()

    async def score(self, lang: str, passages: list[Passage]) -> list[Sentiment]:
        if self._waiting >= MOST_CHARACTERS_WAITING:
            raise OverloadedError
        request = _Request(lang, passages, asyncio.get_running_loop().create_future())
        self._queue.append(request)
        self._waiting += request.characters
        self._workers = {worker for worker in self._workers if not worker.done()}
        if len(self._workers) < _BATCHES_AT_ONCE:
            self._workers.add(asyncio.create_task(self._work()))
        # Shielded, so that a client that hangs up does not cancel what its batch will answer.
        return await asyncio.shield(request.answer)

    async def _work(self) -> None:
        while self._queue:
            await self._answer(self._next_batch())

    def _next_batch(self) -> list[_Request]:
        batch = [self._queue.popleft()]
        size = len(batch[0].passages)
        while self._queue and self._queue[0].lang == batch[0].lang and size < _BATCH:
            batch.append(self._queue.popleft())
            size += len(batch[-1].passages)
        self._waiting -= sum(request.characters for request in batch)
        return batch

    async def _answer(self, batch: list[_Request]) -> None:
        passages = [passage for request in batch for passage in request.passages]
        try:
            sentiments = iter(await asyncio.to_thread(self._scorer.score, batch[0].lang, passages))
        except Exception as error:
            if len(batch) == 1:
                is_outage = isinstance(error, NewsloomError | MemoryError | OSError)
                batch[0].answer.set_exception(error if is_outage else UnscorableError(repr(error)))
                return
            # One client's passage must not fail the others'.
            for request in batch:
                await self._answer([request])
            return
        for request in batch:
            request.answer.set_result([next(sentiments) for _ in request.passages])
