import json
import logging

import pytest

from newsloom.operations.logs import start_log
from newsloom.settings import OperationSettings


@pytest.mark.parametrize("format", ["text", "json"])
def test_log_shows_no_password_or_key_even_in_a_traceback(monkeypatch, capsys, format):
    monkeypatch.setattr(logging.root, "handlers", [])
    start_log(OperationSettings(log_format=format))
    error = ValueError("https://feed.example/rss?token=hunter2")
    logging.getLogger("newsloom").error("No amqp://ida:hunter2@mq/\x1b[2J", exc_info=error)
    logging.captureWarnings(False)
    written = capsys.readouterr().err
    assert "amqp://mq/" in written
    assert "feed.example" in written
    assert "hunter2" not in written
    assert "\x1b" not in written
    assert format == "text" or json.loads(written)["level"] == "error"
