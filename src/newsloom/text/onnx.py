"""Running ONNX models on all cores."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import TypeVar

import numpy as np
import onnxruntime
from joblib import cpu_count
from numpy.typing import NDArray

from newsloom.errors import ModelError

Batch = TypeVar("Batch")
Result = TypeVar("Result")


def open_session(graph: Path | bytes) -> onnxruntime.InferenceSession:
    """A session of one thread: small models go faster a batch to a core than split over cores."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    try:
        return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # ONNX Runtime's errors share no narrower base.
        name = graph if isinstance(graph, Path) else "The graph"
        raise ModelError(f"{name} is not a usable ONNX model: {error}") from error


def run_transformer(
    session: onnxruntime.InferenceSession, ids: NDArray[np.int64], mask: NDArray[np.int64]
) -> NDArray[np.float32]:
    """The first output of a graph that takes some of the inputs usual on Hugging Face."""
    feed = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
    wanted = {graph_input.name: feed[graph_input.name] for graph_input in session.get_inputs()}
    output: NDArray[np.float32] = session.run(None, wanted)[0]
    return output


def run_batches(function: Callable[[Batch], Result], batches: Sequence[Batch]) -> list[Result]:
    """`function` of each batch, in order. It should spend its time outside the GIL."""
    return list(_cores().map(function, batches))


@cache
def _cores() -> ThreadPoolExecutor:
    # joblib's count respects a container's CPU quota, which os.cpu_count does not.
    return ThreadPoolExecutor(cpu_count(), thread_name_prefix="onnx")
