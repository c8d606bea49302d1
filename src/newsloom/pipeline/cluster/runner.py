"""One worker's part in the RabbitMQ runner."""

import threading
import time
from collections.abc import Collection
from functools import partial

from newsloom.phrases import PhraseReader
from newsloom.pipeline.appraiser import appraisal_duty
from newsloom.pipeline.cluster.broker import WRITER_QUEUE, Broker
from newsloom.pipeline.cluster.consumer import Consumer
from newsloom.pipeline.cluster.dispatcher import Dispatcher
from newsloom.pipeline.duties import DUTY_IDLE_SECONDS, DutyLoop, Step, repeat
from newsloom.pipeline.queues import LANES
from newsloom.pipeline.stages import Stages
from newsloom.pipeline.story_duty import StoryDuty
from newsloom.service.client import open_scorer
from newsloom.settings import Settings
from newsloom.stories.workshop import Workshop

_PATIENCE_SECONDS = 2
# For so long after the last batch, more are taken to be on their way.
_BUSY_SECONDS = 1


class ClusterRunner:
    """Each public method is a job for a thread. `weave` and `dispatch` share one lease."""

    def __init__(self, broker: Broker, settings: Settings) -> None:
        store, scorer = broker.store, open_scorer(settings.sentiment)
        self.appraisal = appraisal_duty(store, scorer, settings)
        self._broker = broker
        workshop = Workshop(settings)
        self._stages = Stages(store, workshop.sketcher, PhraseReader(settings), scorer)

        def begin(token: int) -> Step:
            stories = StoryDuty(store, workshop, PhraseReader(settings), token, _PATIENCE_SECONDS)
            return partial(self._weave_step, stories)

        self._duty = DutyLoop(store, "stories", begin)
        self._tenure = self._duty.tenure
        self._batch_done = threading.Event()
        self._moved_at = 0.0
        self._is_weaving = False

    def consume(self, serves: Collection[str], stop: threading.Event) -> None:
        def while_connected() -> None:
            with self._broker.connect() as link:
                consumer = Consumer(self._stages, serves, link)
                while not stop.is_set():
                    # Others can work the backlog. None can do the writer's part, so it goes first.
                    consumer.step(only_fresh=self._is_weaving and self._tenure.is_held)

        repeat("Work on the queues", while_connected, stop)

    def weave(self, stop: threading.Event) -> None:
        self._duty.run(stop, wake=self._batch_done)

    def dispatch(self, stop: threading.Event) -> None:
        def while_connected() -> None:
            if not self._tenure.is_held:
                stop.wait(DUTY_IDLE_SECONDS)
                return
            with self._broker.connect() as link:
                dispatcher = Dispatcher(self._broker.store, link)
                link.listen([WRITER_QUEUE])
                while self._tenure.is_held and not stop.is_set():
                    for notice in link.receive(0 if dispatcher.step() else DUTY_IDLE_SECONDS):
                        link.acknowledge(notice)
                        self._moved_at = time.monotonic()
                        self._batch_done.set()

        repeat("Dispatch", while_connected, stop)

    def _weave_step(self, stories: StoryDuty) -> bool:
        self._batch_done.clear()
        has_woven = stories.correct() or any(stories.weave(lane) for lane in LANES)
        if has_woven:
            self._moved_at = time.monotonic()
        is_busy = time.monotonic() - self._moved_at < _BUSY_SECONDS
        self._is_weaving = has_woven
        return stories.aggregate(is_busy=is_busy) or has_woven
