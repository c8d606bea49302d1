"""python -m benchmarks.moods COMPARISON DATA [--rows N]

DATA holds tweets/emoji.jsonl.gz and tweets/hashtags.jsonl.gz. Timings need a quiet machine.
"""

import argparse
import gzip
import os
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.moods import clear, neighbours, quality, shuffle, whole_job

COMPARISONS = {
    "quality": quality.compare,
    "clear": clear.measure,
    "ten-fold": whole_job.against_assembly,
    "neighbours": neighbours.compare,
    "scaling": whole_job.against_size,
    "spark": shuffle.measure,
}

parser = argparse.ArgumentParser(usage=__doc__)
parser.add_argument("comparison", choices=COMPARISONS)
parser.add_argument("data", type=Path)
parser.add_argument("--rows", type=int, help="Use only the first rows of each file.")
arguments = parser.parse_args()
with TemporaryDirectory() as scratch:
    # The timed processes find the bytecode that the warm-up left, as after `pip install`.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["PYTHONPYCACHEPREFIX"] = scratch
    tweets = arguments.data / "tweets"
    if arguments.rows:
        for name in ("emoji.jsonl.gz", "hashtags.jsonl.gz"):
            with gzip.open(tweets / name) as whole, gzip.open(Path(scratch, name), "wb", 1) as part:
                part.writelines(islice(whole, arguments.rows))
        tweets = Path(scratch)
    COMPARISONS[arguments.comparison](tweets)
