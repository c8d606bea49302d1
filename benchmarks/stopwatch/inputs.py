"""The files that a user would bring, as CSV of a given length."""

import csv
import gzip
import json
import random
from collections import deque
from pathlib import Path

# Each file's set in DATA, and its columns.
_FILES = {
    "headlines.csv": ("load/headlines", ("title", "published", "source", "story")),
    "posts.csv": ("links/crisislex-posts", ("text", "published")),
    "tones.csv": ("sentiment/tse-train", ("text", "label")),
    "moods.csv": ("tweets/hashtags", ("text", "label")),
    "emoji.csv": ("tweets/emoticons", ("text",)),
}


def write_inputs(data: Path, folder: Path, rows: int) -> None:
    """The latest headlines, which share stories, and a seeded sample of each other set."""
    for name, (source, columns) in _FILES.items():
        with gzip.open(data / f"{source}.jsonl.gz") as file:
            lines = deque(file, rows) if "story" in columns else _sample(list(file), rows)
        with (folder / name).open("w", encoding="utf-8", newline="") as out:
            table = csv.DictWriter(out, columns, extrasaction="ignore")
            table.writeheader()
            table.writerows(map(json.loads, lines))


def _sample(lines: list[bytes], rows: int) -> list[bytes]:
    return random.Random(0).sample(lines, min(rows, len(lines)))
