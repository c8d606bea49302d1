"""What only separate processes show: signals, pipes, crashes and what a command imports."""

import signal
import socket
import subprocess
import sys
from datetime import UTC, datetime
from urllib.request import ProxyHandler, build_opener

import pytest

from newsloom.records import Source
from tests.desk import analyse, article
from tests.feed_server import FeedServer, eventually
from tests.news import WIRE_TEXT

PATIENCE = 180
HEAVY = {"aiohttp", "fastapi", "numba", "numpy", "onnxruntime", "polars", "scipy", "sklearn"}


def address_of(server):
    return next(line.split()[-1] for line in server.stdout if line.startswith("The desk is at"))


def get(address):
    with build_opener(ProxyHandler({})).open(address, timeout=PATIENCE) as response:
        return response.read().decode()


def stop(process, signal_number):
    process.send_signal(signal_number)
    _, errors = process.communicate(timeout=PATIENCE)
    assert "Traceback" not in errors
    return process.returncode


@pytest.fixture
def archive(table):
    """Several batches of articles, three to an event."""
    rows = [
        {"title": f"Ship Zorv{event} sinks near Quil{event}", "date": f"{1800 + event}-05-06"}
        | {"publisher": publisher}
        for event in range(220)
        for publisher in "ABC"
    ]
    return table("archive.jsonl", rows)


def test_serve_collects_and_analyses_what_is_imported_beside_it(newsloom, start, store, articles):
    with FeedServer() as site:
        site.publish("Ferry Marigold runs aground", WIRE_TEXT)
        server = start("serve", "--port", 0)
        address = address_of(server)
        newsloom("add", site.feed_url)
        eventually(lambda: store.counts().stories == 1, PATIENCE)
    assert "13 articles and 0 posts in 4 stories" in newsloom("import", articles).err
    assert store.lease("stories").holder.endswith(f" {server.pid}")
    assert "Dovrany" in get(address)
    assert stop(server, signal.SIGINT) == 0
    assert store.lease("stories").expires <= datetime.now(UTC)


def test_demo_serves_its_sample_and_leaves_nothing_when_terminated(start, monkeypatch, tmp_path):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    demo = start("demo", "--port", 0)
    assert "is invented" in get(address_of(demo))
    assert list(tmp_path.glob("newsloom-*"))
    assert stop(demo, signal.SIGTERM) == 0
    assert not list(tmp_path.glob("newsloom-*"))
    assert not (tmp_path / "home").exists()


def test_onnx_runtime_is_told_to_report_to_no_one(monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY")
    program = "import os, newsloom; print(os.environ['ORT_DISABLE_TELEMETRY'])"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "1\n"


def test_port_in_use_is_refused_with_a_way_out(newsloom):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port" in newsloom("serve", "--port", taken.getsockname()[1], status=1).err


@pytest.mark.parametrize("signal_number", [signal.SIGKILL, signal.SIGINT], ids=["kill", "ctrl-c"])
def test_import_that_is_cut_off_is_finished_by_the_same_command(
    newsloom, start, store, archive, signal_number
):
    importing = start("import", archive)
    eventually(lambda: store.latest_articles("en", 1), PATIENCE)
    assert stop(importing, signal_number) != 0
    assert store.pending()
    assert "0 new, 660 already known" in newsloom("import", archive).out
    (counts,) = newsloom("status", "--json").rows
    assert (counts["articles"], counts["pending"], counts["failed"]) == (660, 0, 0)
    assert [story.articles for story in store.all_stories()] == [3] * 220


def test_export_to_a_reader_that_has_gone_ends_quietly(start, store):
    analyse(store, article("Bridge opens"))
    export = start("export", "articles")
    export.stdout.close()
    assert export.stderr.read() == ""


@pytest.mark.parametrize("command", ["--help", "status", "export stories --format csv"])
def test_quick_commands_import_no_heavy_library(store, command):
    store.save_source(Source(url="https://post.example/rss"))
    result = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "newsloom", *command.split()],
        capture_output=True,
        text=True,
        check=True,
    )
    imported = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & HEAVY
