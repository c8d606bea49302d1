"""Newsloom weaves articles and posts into stories as they arrive."""

import os

# ONNX Runtime reports to its makers unless this is set before it loads.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
