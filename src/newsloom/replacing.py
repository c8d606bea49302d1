"""Writing a file so that a failure leaves the one that was there."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from newsloom.errors import NewsloomError


@contextmanager
def replacing(path: Path, *, private: bool = False) -> Iterator[IO[bytes]]:
    """A draft that takes the file's place once it is written to the end.

    It keeps the file's permissions, unless it is `private` to its owner.
    """
    if path.exists() and not path.is_file():
        raise NewsloomError(f"{path} is not a file. Name a file to write.")
    real = path.resolve()
    try:
        with TemporaryDirectory(prefix=".newsloom-", dir=real.parent) as folder:
            draft = Path(folder, real.name)
            with draft.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file)
            if private:
                draft.chmod(0o600)
            elif real.exists():
                shutil.copymode(real, draft)
            draft.replace(real)
    except OSError as error:
        raise NewsloomError(f"{path} cannot be written: {error.strerror}.") from error
