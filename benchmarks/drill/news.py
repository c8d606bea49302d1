"""The files that every run imports, and the true story of each article."""

import gzip
import json
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

_SHARE_OF_POSTS = 0.05


@dataclass(frozen=True)
class News:
    files: Sequence[Path]
    stories: Mapping[str, str]
    posts: int

    @property
    def items(self) -> int:
        return len(self.stories) + self.posts


def from_data(data: Path, items: int, folder: Path) -> News:
    posts = round(items * _SHARE_OF_POSTS)
    headlines = _first_rows(data / "load/headlines.jsonl.gz", items - posts)
    remarks = [row["text"] for row in _first_rows(data / "tweets/emoticons.jsonl.gz", posts)]
    return write_news(headlines, remarks, folder)


def write_news(headlines: Sequence[dict], remarks: Sequence[str], folder: Path) -> News:
    """Every other remark links to an article. The rest quote its headline, and go by words."""
    articles = [row | {"url": f"https://news.example/{row['id']}"} for row in headlines]
    subjects = random.Random(0).choices(articles, k=len(remarks))
    posts = [
        {"id": n, "author": f"reader{n}", "lang": "en", "published": about["published"]}
        | {"text": remark if n % 2 else f"{about['title']}. {remark}"}
        | {"links": [about["url"]] if n % 2 else []}
        for n, (remark, about) in enumerate(zip(remarks, subjects, strict=True))
    ]
    files = [folder / "articles.jsonl", folder / "posts.jsonl"]
    for file, rows in zip(files, (articles, posts), strict=True):
        file.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return News(files, {row["id"]: row["story"] for row in articles}, len(posts))


def _first_rows(path: Path, count: int) -> list[dict]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in islice(lines, count)]
