import json
import os
import signal
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from newsloom.cli import main
from newsloom.export import article_row
from newsloom.home import open_desk
from tests.news import EVENTS, FERRY_COMMENT, reports


@dataclass
class Outcome:
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def newsloom(monkeypatch, capsys):
    """Runs a command in this process, and checks how it ends."""

    def run(*arguments, status=0):
        monkeypatch.setattr(sys, "argv", ["newsloom", *map(str, arguments)])
        with pytest.raises(SystemExit) as exit:
            main()
        outcome = Outcome(*capsys.readouterr())
        assert exit.value.code == status, outcome.err
        return outcome

    handler = signal.getsignal(signal.SIGTERM)
    yield run
    signal.signal(signal.SIGTERM, handler)


@pytest.fixture
def start():
    """Starts a command in a process of its own, with its output buffered as a user's is."""
    processes = []

    def start(*arguments):
        process = subprocess.Popen(
            [sys.executable, "-m", "newsloom", *map(str, arguments)],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            env=os.environ | {"PYTHONUNBUFFERED": ""},
            # A test run that was started in the background has Ctrl-C ignored.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        processes.append(process)
        return process

    yield start
    for process in processes:
        with process:
            process.kill()


@pytest.fixture
def store():
    """The store that the commands use."""
    with open_desk(Path(os.environ["NEWSLOOM_HOME"])) as desk:
        yield desk.store


@pytest.fixture
def table(tmp_path):
    def write(name, rows):
        (tmp_path / name).write_text("".join(json.dumps(row) + "\n" for row in rows))
        return tmp_path / name

    return write


@pytest.fixture
def articles(table):
    """Twelve articles on three events, each with its true `story`."""
    fields = ("title", "url", "publisher", "published")
    return table(
        "articles.jsonl",
        (
            {field: article_row(each)[field] for field in fields} | {"story": event}
            for event in EVENTS
            for each in reports(event)
        ),
    )


@pytest.fixture
def posts(table):
    link = reports("chess")[0].url
    return table(
        "posts.jsonl",
        [
            {"id": 1, "author": "ida", "text": FERRY_COMMENT, "date": "2024-05-06", "age": 31},
            {"id": 2, "author": "@bo", "text": '=1+1, "Ça va" 🌉\nso', "links": [link, link + "0"]},
            {"id": 3, "author": "cy", "text": "Quite so", "reply_to": 2, "platform": "mastodon"},
        ],
    )
