"""Run every benchmark, or those whose names start with one of NAME. All together take hours."""

import argparse
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

# Each is a module with its arguments, in the order of docs/benchmarks.md.
BENCHMARKS = (
    "stories.quality {data}",
    "stories.links {data}",
    "stories.speed {data}",
    "stories.scale {data}",
    "pipeline {data} --peer-articles 160",
    "phrases quality {data}",
    "phrases cost {data}",
    "entities {data}",
    "sentiment.reviews {data}",
    "sentiment.default {data}",
    "sentiment.shares {data}",
    "sentiment.speed {data} --peer-python {peer}",
    "sentiment.service {data}",
    "moods quality {data}",
    "moods clear {data}",
    "moods ten-fold {data}",
    "moods neighbours {data}",
    "moods scaling {data}",
    "moods spark {data}",
    "polling",
    "formats {data}",
    "extraction {data}",
    "desk {data} {scratch}",
    "drill {data}",
    "stopwatch {data}",
)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data")
    parser.add_argument("names", nargs="*", metavar="NAME", help="such as moods or stories.links")
    parser.add_argument(
        "--peer-python", default=sys.executable, help="a Python with torch and transformers"
    )
    arguments = parser.parse_args()
    chosen = [each for each in BENCHMARKS if each.startswith(tuple(arguments.names) or "")]
    if not chosen:
        parser.error("no benchmark has such a name")
    failed = []
    with TemporaryDirectory() as scratch:
        values = {"data": arguments.data, "peer": arguments.peer_python, "scratch": scratch}
        for benchmark in chosen:
            command = [word.format(**values) for word in f"benchmarks.{benchmark}".split()]
            print(f"\n$ python -m {' '.join(command)}", flush=True)
            if subprocess.run([sys.executable, "-m", *command]).returncode:
                failed.append(benchmark.partition(" {")[0])
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main()
