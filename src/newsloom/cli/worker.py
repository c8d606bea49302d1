import logging
import os
import time
from contextlib import ExitStack, suppress
from typing import Annotated, get_args

import typer

from newsloom.cli import options
from newsloom.errors import NewsloomError
from newsloom.operations.parts import EVERY_PART, Part

# Each library reads its own when it is loaded. The first is joblib's, which the models go by.
_THREAD_LIMITS = (
    "LOKY_MAX_CPU_COUNT",
    "NUMBA_NUM_THREADS",
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "POLARS_MAX_THREADS",
    "RAYON_NUM_THREADS",
)
_NAMES = ", ".join(get_args(Part))

_log = logging.getLogger(__name__)


def worker(
    stages: Annotated[
        list[str] | None,
        typer.Option("--stage", metavar="NAME", help=f"Do only these: {_NAMES}. Repeatable."),
    ] = None,
    threads: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=1024, help="For the models.  [default: one a core]"),
    ] = None,
    metrics_port: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=65535, help="Serve Prometheus metrics.")
    ] = None,
    metrics_host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where to serve them.")
    ] = "127.0.0.1",
    home: options.Home = None,
) -> None:
    """Work the queues and stand by for each duty, until stopped."""
    if unknown := set(stages or ()) - EVERY_PART:
        raise NewsloomError(f"There is no stage {min(unknown)}. Choose from: {_NAMES}.")
    parts = {part for part in EVERY_PART if not stages or part in stages}
    if threads:
        os.environ.update(dict.fromkeys(_THREAD_LIMITS, str(threads)))
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        from newsloom.home import open_desk
        from newsloom.operations.jobs import jobs_for, running
        from newsloom.operations.logs import start_log

        desk = stack.enter_context(open_desk(home))
        start_log(desk.settings.operations)
        jobs = jobs_for(desk, parts, f"http://localhost:{options.DEFAULT_PORT}")
        if metrics_port is not None:
            from newsloom.operations.metrics import serving_metrics

            port = stack.enter_context(serving_metrics(metrics_host, metrics_port))
            _log.info("Metrics are on port %d of %s.", port, metrics_host)
        stack.enter_context(running(jobs))
        _log.info("The worker has started: %s.", ", ".join(sorted(parts)))
        while True:
            time.sleep(1)
