"""All that a running desk does besides answering requests, each job in a thread."""

import sys
import threading
import time
from collections.abc import Iterable, Iterator, Set
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial

from newsloom.collect import collect_forever
from newsloom.errors import NewsloomError
from newsloom.home import Desk
from newsloom.newsroom import Alerter
from newsloom.operations.brokers import broker_of
from newsloom.operations.parts import STATELESS_PARTS, Part
from newsloom.operations.retention import Retention
from newsloom.pipeline.duties import IDLE_SECONDS, DutyLoop, Job, Step
from newsloom.pipeline.runner import Runner

# Time to finish a batch. Work that is cut off is still pending, and is done again.
_SECONDS_TO_STOP = 20
# A thread gives up the interpreter at each row or reply that it reads. By default, analysis would
# then keep it for 5 ms each time.
_SECONDS_A_TURN = 0.0002


def jobs_for(desk: Desk, parts: Set[Part], address: str) -> list[Job]:
    """Alerts link to `address`, unless the settings give the desk's public one."""
    duties: dict[Part, Job] = {
        "collect": partial(_collect, desk),
        "alerts": partial(_alert, desk, desk.settings.desk.url or address),
        "upkeep": partial(_keep_up, desk),
    }
    return [*_analysis(desk, parts), *(job for part, job in duties.items() if part in parts)]


@contextmanager
def running(jobs: Iterable[Job]) -> Iterator[None]:
    """On leaving, each job finishes its batch and gives back its lease."""
    stop = threading.Event()
    threads = [threading.Thread(target=job, args=[stop], daemon=True) for job in jobs]
    sys.setswitchinterval(_SECONDS_A_TURN)
    try:
        for thread in threads:
            thread.start()
        yield
    finally:
        stop.set()
        deadline = time.monotonic() + _SECONDS_TO_STOP
        for thread in filter(threading.Thread.is_alive, threads):
            thread.join(max(0, deadline - time.monotonic()))


def _analysis(desk: Desk, parts: Set[Part]) -> list[Job]:
    stages = parts & STATELESS_PARTS
    jobs: list[Job] = []
    if broker := broker_of(desk):
        from newsloom.pipeline.cluster.runner import ClusterRunner

        cluster = ClusterRunner(broker, desk.settings)
        appraisal = cluster.appraisal
        jobs += [partial(cluster.consume, stages)] if stages else []
        jobs += [cluster.weave, cluster.dispatch] if "stories" in parts else []
    else:
        if stages and "stories" not in parts:
            raise NewsloomError(
                "With no broker, the worker for stories does sketch, phrases and sentiment too. "
                "Pass --stage stories, or set NEWSLOOM_BROKER."
            )
        runner = Runner(desk.store, desk.settings)
        appraisal = runner.appraisal
        jobs += [runner.run] if "stories" in parts else []
    return [*jobs, appraisal.run] if "appraisal" in parts else jobs


def _collect(desk: Desk, stop: threading.Event) -> None:
    settings = desk.settings

    def while_holding(token: int) -> bool:
        over = threading.Event()

        def watch() -> None:
            while duty.tenure.is_held and not (stop.wait(IDLE_SECONDS) or over.is_set()):
                pass
            over.set()

        threading.Thread(target=watch, daemon=True).start()
        try:
            store = desk.store.fenced("collect", token)
            collect_forever(store, settings.collect, over, keep_days=settings.operations.keep_days)
        finally:
            over.set()
        return False

    duty = DutyLoop(desk.store, "collect", lambda token: partial(while_holding, token))
    duty.run(stop)


def _alert(desk: Desk, address: str, stop: threading.Event) -> None:
    def begin(token: int) -> Step:
        alerter = Alerter(desk.store.fenced("alerts", token), desk.settings.alerts, address)
        return lambda: alerter.step(datetime.now(UTC))

    DutyLoop(desk.store, "alerts", begin).run(stop)


def _keep_up(desk: Desk, stop: threading.Event) -> None:
    def begin(token: int) -> Step:
        retention = Retention(desk.store.fenced("upkeep", token), desk.settings.operations)
        return lambda: retention.step(datetime.now(UTC))

    DutyLoop(desk.store, "upkeep", begin).run(stop)
