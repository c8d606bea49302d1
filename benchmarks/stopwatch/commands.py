"""Commands as whole processes, from the shell's prompt until it returns."""

import os
import shlex
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.stopwatch.timing import Timing

# In order, since later ones use what earlier ones made. benchmarks.polling times `collect`.
COMMANDS = (
    "--help",
    "demo --no-serve",
    "import headlines.csv",
    "import posts.csv --as posts",
    "status",
    "sources",
    "retry",
    "stories",
    "export stories --out stories.xlsx",
    "export articles",
    "export posts --format csv",
    "metagraph --since 2014-01-01",
    "correct list",
    "users list",
    "backup desk.jsonl.gz",
    "restore desk.jsonl.gz --home restored",
    "phrases headlines.csv",
    "evaluate stories headlines.csv",
    "sentiment predict posts.csv",
    "sentiment train tones.csv --kind svm --out svm",
    "sentiment evaluate tones.csv --model svm",
    "moods label emoji.csv",
    "moods train moods.csv --out moods",
    "moods predict posts.csv --model moods",
    "moods evaluate moods.csv",
)


def time_commands(folder: Path) -> Iterator[Timing]:
    for command in COMMANDS:
        began = time.perf_counter()
        with subprocess.Popen(
            [sys.executable, "-m", "newsloom", *shlex.split(command)],
            cwd=folder,
            env=os.environ | {"NEWSLOOM_HOME": "home"},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        ) as process:
            messages = process.stderr.read()
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise SystemExit(f"newsloom {command} failed:\n{messages}")
        yield Timing(f"`{command}`", time.perf_counter() - began, usage.ru_maxrss // 1000)
