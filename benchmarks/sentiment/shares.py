"""How often each kind of crowd-labelled crisis post is taken for a share.

Run as `python -m benchmarks.sentiment.shares DATA`. The set has no articles, so retweets of media
stand in for each event's headlines.
"""

import argparse
import gzip
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from statistics import mean

from newsloom.records import Article, Post
from newsloom.sentiment.shares import ShareDetector
from newsloom.text.language import detect_language
from newsloom.text.links import URL

# The rule's bounds were chosen on the events that began earlier.
_FIRST_MONTH, _END = "2013-04", "2013-10"
_HEADLINES = 60
_RETWEET = re.compile(r"RT @\w+: (.*)", re.DOTALL)
_KNOWN = {"first_seen": datetime.now(UTC), "lang": "en"}


def events(data: Path) -> Iterator[list[dict]]:
    by_story = defaultdict(list)
    with gzip.open(data / "links/crisislex-posts.jsonl.gz") as lines:
        for row in map(json.loads, lines):
            if row["story"] and row["published"] < _END and detect_language(row["text"]) == "en":
                by_story[row["story"]].append(row)
    return (rows for rows in by_story.values() if rows[0]["published"] >= _FIRST_MONTH)


def headlines(rows: list[dict]) -> list[Article]:
    found = [
        Article(id=row["id"], title=URL.sub("", retweet[1]), **_KNOWN)
        for row in rows
        if row["author_type"] == "Media" and (retweet := _RETWEET.match(row["text"]))
    ]
    return Random(0).sample(found, min(_HEADLINES, len(found)))


def kind_of(row: dict) -> str | None:
    author = row["author_type"]
    if row["informativeness"] == "Related and informative":
        return f"{author}, informative" if author in ("Media", "Outsiders", "Eyewitness") else None
    return "Sympathy and opinion" if author in ("Outsiders", "Eyewitness") else None


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    shares = defaultdict(list)
    for rows in events(parser.parse_args().data):
        detector = ShareDetector(headlines(rows))
        for row in rows:
            if (kind := kind_of(row)) and not row["text"].startswith("RT @"):
                voice = detector.voice(Post(id=row["id"], text=row["text"], **_KNOWN))
                shares[kind].append(voice.share is not None)
    for kind, verdicts in sorted(shares.items()):
        print(f"{kind}: {mean(verdicts):.0%} of {len(verdicts):,}")
