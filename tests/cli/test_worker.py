import json
import logging
import signal
import socket
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.feed_server import eventually
from tests.news import reports


@pytest.fixture(autouse=True)
def _log_of_its_own(monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    yield
    logging.captureWarnings(False)


def get(url):
    with build_opener(ProxyHandler({})).open(url) as response:
        return response.read().decode()


def test_worker_does_everything_by_default_and_stops_cleanly(newsloom, start, store, monkeypatch):
    def duties():
        return newsloom("status", "--json").rows[0]["duties"].values()

    monkeypatch.setenv("NEWSLOOM_OPERATIONS__LOG_FORMAT", "json")
    store.add(reports("ferry"))
    assert "sketch     4 articles, the oldest seen" in newsloom("status").out
    worker = start("worker", "--threads", 1, "--metrics-port", 0)
    port = json.loads(worker.stderr.readline())["message"].split()[4]
    eventually(lambda: store.counts().stories and all(duties()), 180)
    assert f"stories    process {worker.pid} on " in newsloom("status").out
    metrics = get(f"http://127.0.0.1:{port}/metrics")
    assert 'newsloom_worked_total{kind="article",stage="phrases"} 4.0' in metrics
    worker.send_signal(signal.SIGTERM)
    assert worker.wait(180) == 0
    assert not any(duties())


@pytest.mark.parametrize(
    ("stage", "way_out"), [("weave", "Choose from: sketch,"), ("sketch", "set NEWSLOOM_BROKER")]
)
def test_stage_that_cannot_be_worked_is_refused(newsloom, stage, way_out):
    assert way_out in newsloom("worker", "--stage", stage, status=1).err


def test_metrics_port_in_use_is_refused(newsloom):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert "another --metrics-port" in newsloom("worker", "--metrics-port", port, status=1).err


def test_import_says_that_no_worker_is_there_and_waits(start, store, articles, rabbit, monkeypatch):
    monkeypatch.setenv("NEWSLOOM_BROKER", rabbit.url)
    importing = start("import", articles)
    assert importing.stderr.readline().startswith("No worker is there for sketch or stories.")
    assert (importing.poll(), store.pending()) == (None, 12)


def test_serve_with_a_broker_leaves_the_work_to_workers(start, store, rabbit, monkeypatch):
    monkeypatch.setenv("NEWSLOOM_BROKER", rabbit.url)
    store.add(reports("ferry"))
    server = start("serve", "--port", 0)
    address = server.stdout.readline().split()[-1]
    assert "No worker is there" in server.stderr.readline()
    assert 'newsloom_queue_depth{kind="article",stage="sketch"} 4.0' in get(f"{address}metrics")
    assert store.lease("collect") is None
