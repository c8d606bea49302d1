"""Newsloom weaves articles and posts into stories as they arrive. `News` is the way in."""

import os
from typing import TYPE_CHECKING

from newsloom.errors import NewsloomError

# ONNX Runtime reports to its makers unless this is set before it loads.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

__all__ = ["News", "NewsloomError"]

if TYPE_CHECKING:
    from newsloom.library import News
else:

    def __getattr__(name):
        """`News` loads the whole pipeline, which `newsloom --help` must not wait for."""
        if name != "News":
            raise AttributeError(f"module 'newsloom' has no attribute {name!r}")
        from newsloom.library import News

        return News
