"""The manual's pages, and the examples on them."""

import re
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
PAGES = {
    page.name: page.read_text("utf-8")
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
}
MANUAL = "\n".join(PAGES.values())


class Example(NamedTuple):
    language: str
    text: str


def examples(text, *languages):
    found = map(Example._make, re.findall(r"(?ms)^```(\w*)\n(.*?)^```$", text))
    return [example for example in found if example.language in languages]
