"""An import on MongoDB and RabbitMQ, during which every part of the deployment fails."""

import asyncio
import time
from collections.abc import Callable

import aio_pika
from psutil import Popen

from benchmarks.drill.deployment import Deployment, kill
from benchmarks.drill.news import News
from newsloom.pipeline.lease import holder_of
from newsloom.pipeline.queues import Queue
from tests.servers import HOST, Mongo, Rabbit, free_ports

# The faults are spread over this share of the work.
_SPREAD = 0.7
_SECONDS_WITHOUT_SERVICE = 2


class ClusterDrill:
    def __init__(self, desk: Deployment, news: News, mongo: Mongo, rabbit: Rabbit) -> None:
        self._desk = desk
        self._news = news
        self._mongo = mongo
        self._rabbit = rabbit
        (self._port,) = free_ports(1)
        desk.settings["sentiment__service"] = f"http://{HOST}:{self._port}"
        self._workers: list[Popen] = []

    def run(self, *, short: bool = False, say: Callable[[str], object] = print) -> list[str]:
        """Returns what went wrong on the way. The short form has each kill once, and no pause."""
        desk, problems = self._desk, []
        service = self._start_service()
        self._start_worker("--stage", "stories")
        importing = desk.start("import", *self._news.files)
        desk.wait_for(lambda: "already known" in desk.log.read_text(), of=importing)
        self.purge_a_queue()
        self._start_worker()
        faults = [self.kill_rabbitmq, self.kill_a_worker, self.kill_mongodb, self.kill_the_writer]
        if not short:
            faults = [*faults, self.pause_the_writer, self.purge_a_queue, *faults]
        for number, fault in enumerate(faults):
            # Posts wait for the service, so a short run that loses it first cannot end too soon.
            if number == (0 if short else len(faults) - 1):
                say("kill_the_sentiment_service")
                kill(service)
            self._reach(_SPREAD * number / len(faults))
            pending = desk.store.pending()
            say(f"{fault.__name__}, with {pending:,} pending")
            if not pending:
                problems.append(f"{fault.__name__} came after the end.")
            fault()
        self._while_pending_wait_for(lambda: desk.store.waiting("post", "sentiment", 1))
        time.sleep(_SECONDS_WITHOUT_SERVICE)
        if not desk.store.pending():
            problems.append("No post had to wait for the sentiment service.")
        self._start_service()
        desk.finish(importing)
        for worker in self._workers:
            worker.terminate()
        for worker in self._workers:
            desk.finish(worker)
        if "Traceback" in (log := desk.log.read_text()):
            problems.append(f"A process logged a traceback: {log[log.index('Traceback') :][:3000]}")
        return problems

    def purge_a_queue(self) -> None:
        """The first of the articles' queues that has a message to lose."""
        prefix = f"newsloom.{self._desk.store.identity()}."
        names = [prefix + Queue("article", stage, True).name for stage in ("sketch", "phrases")]

        async def purge(name: str) -> int:
            async with await aio_pika.connect(self._rabbit.url) as connection:
                channel = await connection.channel()
                try:
                    return (await (await channel.get_queue(name)).purge()).message_count
                except aio_pika.exceptions.ChannelNotFoundEntity:
                    return 0

        self._while_pending_wait_for(lambda: any(asyncio.run(purge(name)) for name in names))

    def kill_rabbitmq(self) -> None:
        self._rabbit.restart()

    def kill_mongodb(self) -> None:
        self._mongo.restart()

    def kill_a_worker(self) -> None:
        writer = self._writer()
        self._replace(next(worker for worker in self._workers if worker is not writer))

    def kill_the_writer(self) -> None:
        self._replace(self._writer())

    def pause_the_writer(self) -> None:
        """It wakes when its lease has run out and its successor has done some work."""
        paused = self._writer()
        paused.suspend()
        self._desk.wait_for(lambda: self._writer() is not paused)
        serial = self._desk.store.last_serial()
        self._while_pending_wait_for(lambda: self._desk.store.last_serial() > serial)
        paused.resume()

    def _while_pending_wait_for(self, condition: Callable[[], object]) -> None:
        self._desk.wait_for(lambda: condition() or not self._desk.store.pending())

    def _reach(self, mark: float) -> None:
        self._desk.wait_for(lambda: self._desk.progress(self._news) > mark)

    def _writer(self) -> Popen:
        def holding() -> Popen | None:
            holder = holder_of(self._desk.store, "stories") or ""
            return next((each for each in self._workers if holder.endswith(f" {each.pid}")), None)

        return self._desk.wait_for(holding)

    def _replace(self, worker: Popen) -> None:
        kill(worker)
        self._workers.remove(worker)
        self._start_worker()

    def _start_worker(self, *arguments: str) -> None:
        self._workers.append(self._desk.start("worker", "--threads", 1, *arguments))

    def _start_service(self) -> Popen:
        def starts() -> int:
            return self._desk.log.read_text().count("The sentiment service is at")

        before, service = starts(), self._desk.start("sentiment", "serve", "--port", self._port)
        self._desk.wait_for(lambda: starts() > before, of=service)
        return service
