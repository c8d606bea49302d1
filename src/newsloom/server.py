"""The desk's server. With no broker it is the whole product, and does every worker's job too."""

from collections.abc import Callable
from functools import partial

from newsloom.home import Desk
from newsloom.listening import Listener, serve_app
from newsloom.operations.brokers import broker_of
from newsloom.operations.jobs import jobs_for, running
from newsloom.operations.logs import start_log
from newsloom.operations.metrics import metrics_router
from newsloom.operations.parts import EVERY_PART
from newsloom.pipeline.duties import Job
from newsloom.web import create_app


def serve_desk(
    desk: Desk, listener: Listener, on_ready: Callable[[], object], notice: str | None = None
) -> None:
    start_log(desk.settings.operations)
    app = create_app(desk.store, desk.settings, on_loopback=listener.is_loopback, notice=notice)
    app.include_router(metrics_router(desk.store))
    with running(_jobs(desk, listener)):
        on_ready()
        serve_app(app, listener)


def _jobs(desk: Desk, listener: Listener) -> list[Job]:
    if broker := broker_of(desk):
        from newsloom.pipeline.cluster.waiting import watch_workers

        return [partial(watch_workers, broker)]
    return jobs_for(desk, EVERY_PART, listener.url.removesuffix("/"))
