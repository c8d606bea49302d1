"""Prometheus metrics: the desk's, read from its store, and those of this process."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import UTC, datetime
from typing import get_args

from fastapi import APIRouter, Response
from prometheus_client import (
    CONTENT_TYPE_PLAIN_0_0_4,
    REGISTRY,
    generate_latest,
    start_http_server,
)
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from newsloom.errors import NewsloomError
from newsloom.pipeline.lease import holder_of
from newsloom.pipeline.queues import ROUTES
from newsloom.store import Duty, Store

_COUNTS = {
    "articles": "Articles in the store.",
    "posts": "Posts in the store.",
    "stories": "Stories in the store.",
    "pending": "Items and stories that wait for a stage.",
    "failed": "Items and stories on the failed list.",
}


def metrics_router(store: Store) -> APIRouter:
    router = APIRouter()

    @router.get("/metrics", response_class=Response)
    def metrics() -> Response:
        """Queue depths, lag and time per stage, in Prometheus's text format."""
        text = generate_latest(_DeskCollector(store)) + generate_latest(REGISTRY)
        return Response(text, media_type=CONTENT_TYPE_PLAIN_0_0_4)

    return router


@contextmanager
def serving_metrics(host: str, port: int) -> Iterator[int]:
    """Only the process's own, so that many workers add no load to the store. Yields the port."""
    try:
        server, _ = start_http_server(port, host)
    except OSError as error:
        raise NewsloomError(
            f"Port {port} of {host} is in use or closed to you. "
            "Pass another --metrics-port or --metrics-host."
        ) from error
    with server:
        try:
            yield server.server_port
        finally:
            server.shutdown()


class _DeskCollector(Collector):
    def __init__(self, store: Store) -> None:
        self._store = store

    def collect(self) -> Iterator[Metric]:
        counts = asdict(self._store.counts())
        for name, meaning in _COUNTS.items():
            yield GaugeMetricFamily(f"newsloom_{name}", meaning, counts[name])
        yield from self._queues()
        held = GaugeMetricFamily("newsloom_duty_held", "1 if a process has it.", labels=["duty"])
        for duty in get_args(Duty):
            held.add_metric([duty], holder_of(self._store, duty) is not None)
        yield held

    def _queues(self) -> Iterator[Metric]:
        labels = ["kind", "stage"]
        depth = GaugeMetricFamily("newsloom_queue_depth", "Items that wait.", labels=labels)
        lag = GaugeMetricFamily(
            "newsloom_queue_lag_seconds", "Since the oldest of them was first seen.", labels=labels
        )
        queues = {(queue.kind, queue.stage): queue for queue in self._store.queue_depths()}
        now = datetime.now(UTC)
        for kind, route in ROUTES.items():
            for stage in route:
                queue = queues.get((kind, stage))
                depth.add_metric([kind, stage], queue.waiting if queue else 0)
                lag.add_metric([kind, stage], (now - queue.oldest).total_seconds() if queue else 0)
        yield from (depth, lag)
