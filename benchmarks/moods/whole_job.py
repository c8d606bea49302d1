"""`newsloom moods evaluate --method paper` as a whole process, from the file to the score."""

import gzip
import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory


@dataclass(frozen=True)
class Run:
    posts: int
    f1: float
    seconds: float
    cpu_seconds: float
    peak_gb: float

    def __str__(self) -> str:
        return (
            f"{self.posts:,} posts, F1 {self.f1:.4f}, {self.seconds:.1f} s "
            f"({self.cpu_seconds:.1f} s of CPU), peak {self.peak_gb:.2f} GB"
        )


def run(module: str, *arguments: object) -> Run:
    started = time.perf_counter()
    command = [sys.executable, "-m", module, *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        output = process.stdout.read()
        _, _, usage = os.wait4(process.pid, 0)
    seconds, report = time.perf_counter() - started, json.loads(output)
    cpu = usage.ru_utime + usage.ru_stime
    return Run(report["posts"], report["f1"], seconds, cpu, usage.ru_maxrss / 1e6)


def evaluate(file: Path, *options: object) -> Run:
    return run("newsloom", "moods", "evaluate", file, "--method", "paper", "--json", *options)


def compile_kernels(tweets: Path) -> None:
    evaluate(tweets / "hashtags.jsonl.gz")


def against_assembly(tweets: Path) -> None:
    compile_kernels(tweets)
    run("benchmarks.moods.assembly", tweets / "hashtags.jsonl.gz")
    ours = evaluate(tweets / "emoji.jsonl.gz")
    print(f"Newsloom: {ours}", flush=True)
    theirs = run("benchmarks.moods.assembly", tweets / "emoji.jsonl.gz")
    print(f"assembly: {theirs}\n{theirs.seconds / ours.seconds:.2f} times as fast")


def against_size(tweets: Path) -> None:
    compile_kernels(tweets)
    with TemporaryDirectory() as scratch:
        part = Path(scratch, "part.jsonl")
        for step in (8, 4, 2, 1):
            with gzip.open(tweets / "emoji.jsonl.gz") as lines, part.open("wb") as out:
                out.writelines(line for number, line in enumerate(lines) if number % step == 0)
            print(evaluate(part), flush=True)
