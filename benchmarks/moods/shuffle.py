"""The ten-fold job on Spark's `local[2]`, with the bytes shuffled as its event log counts them."""

import json
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.moods.whole_job import compile_kernels, evaluate


def measure(tweets: Path) -> None:
    compile_kernels(tweets)
    with TemporaryDirectory() as logs:
        settings = ("enabled=true", f"dir={logs}", "compress=false", "rolling.enabled=false")
        options = [f"--spark-conf=spark.eventLog.{setting}" for setting in settings]
        run = evaluate(tweets / "emoji.jsonl.gz", "--engine=spark", "--master=local[2]", *options)
        (log,) = Path(logs).glob("local*")
        events = [json.loads(line) for line in log.read_text().splitlines()]
    written, seconds = Counter(), Counter()
    for event in events:
        if metrics := event.get("Task Metrics"):
            written[event["Stage ID"]] += metrics["Shuffle Write Metrics"]["Shuffle Bytes Written"]
            seconds[event["Stage ID"]] += metrics["Executor Run Time"] / 1000
    print(f"{run.posts:,} posts, F1 {run.f1:.4f}, {run.seconds:.1f} s")
    for stage in sorted(written):
        if seconds[stage] >= 1 or written[stage] >= run.posts:
            share = written[stage] / run.posts
            print(f"  stage {stage}: {seconds[stage]:.1f} s in tasks, {share:,.0f} bytes a post")
    print(f"{written.total() / run.posts:,.0f} bytes shuffled a post")
