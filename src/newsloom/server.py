"""The whole product in one process: the collector, the runner, the alerter and the desk."""

import sys
import threading
from collections.abc import Callable
from datetime import UTC, datetime

from newsloom.collect import collect_forever
from newsloom.home import Desk
from newsloom.listening import Listener, serve_app
from newsloom.newsroom import Alerter
from newsloom.pipeline.duties import keep_at
from newsloom.pipeline.lease import Tenure
from newsloom.pipeline.runner import Runner
from newsloom.web import create_app

# Time to finish a batch. Work that is cut off is still pending, and is done at the next start.
_SECONDS_TO_STOP = 10
# A page gives up the interpreter at each row that it reads. By default, analysis would then keep
# it for 5 ms each time.
_SECONDS_A_TURN = 0.0002


def serve_desk(
    desk: Desk, listener: Listener, on_ready: Callable[[], object], notice: str | None = None
) -> None:
    store, settings = desk.store, desk.settings
    app = create_app(store, settings, on_loopback=listener.is_loopback, notice=notice)
    alerter = Alerter(store, settings.alerts, settings.desk.url or listener.url.removesuffix("/"))
    runner = Runner(store, settings)

    def alert(stop: threading.Event) -> None:
        keep_at("Alerting", Tenure(store, "alerts"), lambda: alerter.step(datetime.now(UTC)), stop)

    def collect(stop: threading.Event) -> None:
        collect_forever(store, settings.collect, stop)

    stop = threading.Event()
    workers = [
        threading.Thread(target=job, args=[stop], daemon=True)
        for job in (runner.run, runner.appraise, alert, collect)
    ]
    sys.setswitchinterval(_SECONDS_A_TURN)
    for worker in workers:
        worker.start()
    try:
        on_ready()
        serve_app(app, listener)
    finally:
        stop.set()
        for worker in workers:
            worker.join(_SECONDS_TO_STOP)
