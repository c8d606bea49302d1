"""Imports uploaded files in the background, one at a time."""

import logging
import re
import shutil
import threading
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Literal

from newsloom.errors import NewsloomError
from newsloom.pipeline.intake import import_files
from newsloom.records import Kind
from newsloom.store import Shelf, Store
from newsloom.tables import ReadOptions, Refusal

MOST_MEGABYTES = 200
_MOST_UNDER_WAY = 3
_UPLOADS_REMEMBERED = 10
_REFUSALS_KEPT = 5
# At four bytes a character, this still fits a file's name.
_LONGEST_NAME = 60

_log = logging.getLogger(__name__)


@dataclass(slots=True)
class Upload:
    """`progress` is the share of `step` that is done. `refusals` explains the first few.

    `deleted` counts stored posts that the file shows to be gone, and `completed` stored teasers
    whose whole text it has. An upload is `unfinished` if the process that took it was stopped, or
    is another one that is still at it.
    """

    name: str
    by: str
    received: datetime
    state: Literal["waiting", "running", "done", "failed", "unfinished"] = "waiting"
    step: str = ""
    progress: float = 0.0
    new: int = 0
    known: int = 0
    refused: int = 0
    deleted: int = 0
    completed: int = 0
    refusals: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    error: str | None = None

    @property
    def is_under_way(self) -> bool:
        return self.state in ("waiting", "running")


class Uploads:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._shelf = Shelf(store, "uploads", Upload)
        self._under_way: dict[str, Upload] = {}
        self._admitting = threading.Lock()
        self._importing = threading.Lock()

    def latest(self) -> list[Upload]:
        # Read first, or one that ends between the two readings would pass for unfinished.
        under_way = dict(self._under_way)
        stored = self._shelf.last(_UPLOADS_REMEMBERED)
        return [under_way.get(key, upload) for key, upload in stored.items()]

    def start(
        self, upload: Upload, content: IO[bytes], kind: Kind | None, options: ReadOptions
    ) -> None:
        with self._admitting:
            if len(self._under_way) >= _MOST_UNDER_WAY:
                raise NewsloomError(
                    f"{_MOST_UNDER_WAY} files are being imported. Try again when one is done."
                )
            try:
                folder = TemporaryDirectory(prefix="newsloom-upload-")
                with Path(folder.name, upload.name).open("wb") as copy:
                    shutil.copyfileobj(content, copy)
            except OSError as error:
                raise NewsloomError(f"{upload.name} cannot be kept: {error.strerror}.") from error
            oldest = dict.fromkeys(self._shelf.last(None, _UPLOADS_REMEMBERED - 1))
            self._shelf.put_many({**oldest, _key(upload): replace(upload, state="unfinished")})
            self._under_way[_key(upload)] = upload
        threading.Thread(
            target=self._run, args=[upload, folder, kind, options], daemon=True
        ).start()

    def _run(
        self,
        upload: Upload,
        folder: "TemporaryDirectory[str]",
        kind: Kind | None,
        options: ReadOptions,
    ) -> None:
        def advance(step: str, share: float) -> None:
            upload.state, upload.step, upload.progress = "running", step, share

        def note(refusal: Refusal) -> None:
            if len(upload.refusals) < _REFUSALS_KEPT:
                upload.refusals.append(str(refusal))

        options = replace(options, on_guess=upload.warnings.append)
        try:
            with self._importing, folder:
                files = [Path(folder.name, upload.name)]
                done = import_files(
                    files, self._store, advance, on_refusal=note, kind=kind, options=options
                )
            upload.new, upload.known, upload.refused = done.new, done.known, done.refused
            upload.deleted, upload.completed = done.deleted, done.completed
        except NewsloomError as error:
            upload.error = str(error)
        except Exception:
            _log.exception("The import of %s failed.", upload.name)
            upload.error = "Newsloom met an unexpected error. The log has the details."
        ended = replace(upload, state="failed" if upload.error else "done")
        try:
            self._shelf.put(_key(upload), ended)
        finally:
            del self._under_way[_key(upload)]


def _key(upload: Upload) -> str:
    return f"{upload.received.isoformat(timespec='microseconds')} {upload.name}"


def file_name(sent: str | None) -> str:
    """What a browser called the file, as a name that stays within its folder."""
    last = re.split(r"[/\\]", sent or "")[-1]
    return re.sub(r"[^\w .()+-]", "_", last)[-_LONGEST_NAME:].strip(". ") or "upload"
