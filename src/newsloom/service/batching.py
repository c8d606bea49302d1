"""Joining the passages of concurrent requests into batches."""

import asyncio
from collections import deque
from dataclasses import dataclass

from newsloom.records import Sentiment
from newsloom.sentiment.passages import Passage
from newsloom.sentiment.scorer import Scorer

MOST_WAITING = 20_000
_BATCH = 256
# While one batch is tokenised or answered, the other keeps the cores busy.
_BATCHES_AT_ONCE = 2


class OverloadedError(Exception):
    """More passages are waiting than the service would finish before their clients gave up."""


@dataclass(frozen=True, slots=True)
class _Request:
    lang: str
    passages: list[Passage]
    answer: asyncio.Future[list[Sentiment]]


class Batcher:
    """No request waits for company: a batch is whatever came while the models were busy."""

    def __init__(self, scorer: Scorer) -> None:
        self._scorer = scorer
        self._queue: deque[_Request] = deque()
        self._waiting = 0
        self._workers: set[asyncio.Task[None]] = set()

    async def score(self, lang: str, passages: list[Passage]) -> list[Sentiment]:
        if self._waiting + len(passages) > MOST_WAITING:
            raise OverloadedError
        request = _Request(lang, passages, asyncio.get_running_loop().create_future())
        self._queue.append(request)
        self._waiting += len(passages)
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
        self._waiting -= size
        return batch

    async def _answer(self, batch: list[_Request]) -> None:
        passages = [passage for request in batch for passage in request.passages]
        try:
            sentiments = iter(await asyncio.to_thread(self._scorer.score, batch[0].lang, passages))
        except Exception as error:
            if len(batch) == 1:
                batch[0].answer.set_exception(error)
                return
            # One client's passage must not fail the others'.
            for request in batch:
                await self._answer([request])
            return
        for request in batch:
            request.answer.set_result([next(sentiments) for _ in request.passages])
