"""Telling the user which optional part of Newsloom to install."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from newsloom.errors import NewsloomError


@contextmanager
def needing(extra: Literal["cluster", "spacy", "spark", "train"]) -> Iterator[None]:
    """Wraps the imports of what the plain install lacks."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise NewsloomError(
            f"This needs {error.name}, which comes with the {extra} extra. "
            f"In Newsloom's folder, run: pip install '.[{extra}]'"
        ) from error
