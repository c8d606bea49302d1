"""Writing a file so that a failure leaves the one that was there."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from newsloom.tables.refusals import TableError


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A draft that takes the file's place, and its permissions, once it is written to the end."""
    if path.exists() and not path.is_file():
        raise TableError(f"{path} is not a file. Name a file to write.")
    real = path.resolve()
    try:
        with TemporaryDirectory(prefix=".newsloom-", dir=real.parent) as folder:
            draft = Path(folder, real.name)
            with draft.open("wb") as file:
                yield file
            if real.exists():
                shutil.copymode(real, draft)
            draft.replace(real)
    except OSError as error:
        raise TableError(f"{path} cannot be written: {error.strerror}.") from error
