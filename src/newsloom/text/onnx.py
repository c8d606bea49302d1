"""Running ONNX models on all cores."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import TypeVar

import onnxruntime
from joblib import cpu_count

from newsloom.errors import ModelError

Batch = TypeVar("Batch")
Result = TypeVar("Result")


def open_session(path: Path) -> onnxruntime.InferenceSession:
    """A session of one thread: small models go faster a batch to a core than split over cores."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    try:
        return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # ONNX Runtime's errors share no narrower base.
        raise ModelError(f"{path} is not a usable ONNX model: {error}") from error


def run_batches(function: Callable[[Batch], Result], batches: Sequence[Batch]) -> list[Result]:
    """`function` of each batch, in order. It should spend its time outside the GIL."""
    return list(_cores().map(function, batches))


@cache
def _cores() -> ThreadPoolExecutor:
    # joblib's count respects a container's CPU quota, which os.cpu_count does not.
    return ThreadPoolExecutor(cpu_count(), thread_name_prefix="onnx")
