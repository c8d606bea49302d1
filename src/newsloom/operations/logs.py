"""The log of a process that keeps running, on standard error."""

import json
import logging
import re
import socket
from datetime import UTC, datetime

from newsloom.credentials import display_url
from newsloom.settings import OperationSettings

_URL = re.compile(r"[a-z][a-z0-9+]{1,15}://[^\s'\"<>]+", re.IGNORECASE)
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def start_log(settings: OperationSettings) -> None:
    handler = logging.StreamHandler()
    is_json = settings.log_format == "json"
    handler.setFormatter(_Json() if is_json else _Text("%(asctime)s %(message)s", "%H:%M:%S"))
    logging.basicConfig(handlers=[handler], force=True)
    logging.captureWarnings(True)
    logging.getLogger("newsloom").setLevel(logging.INFO)
    # It warns of each retry, and then raises the error that is logged here.
    logging.getLogger("urllib3").setLevel(logging.ERROR)


class _Text(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _CONTROL.sub(" ", _without_secrets(super().format(record)))


class _Json(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "host": socket.gethostname(),
            "process": record.process,
            "logger": record.name,
            "message": _without_secrets(record.getMessage()),
        }
        if record.exc_info:
            line["traceback"] = _without_secrets(self.formatException(record.exc_info))
        return json.dumps(line)


def _without_secrets(text: str) -> str:
    return _URL.sub(lambda url: display_url(url[0]), text)
