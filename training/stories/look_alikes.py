"""Look-alike events, made by giving some of a story's reports other names and numbers."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random

from newsloom.text.tagger import load_tagger
from training.stories.corpus import Labelled

_NAME_TYPES = ("PER", "ORG", "LOC")
_MOST_REPORTS = 5


def look_alikes(rows: Sequence[Labelled], random: Random) -> Iterator[list[Labelled]]:
    """For each story with enough named reports: some as they are, and others as a second event."""
    texts = [f"{row.item.title}\n{row.item.text}" for row in rows]
    stories, types = defaultdict(list), defaultdict(dict)
    for row, tagged in zip(rows, load_tagger().tag(texts), strict=True):
        names = [name for name in tagged.entities if name.type in _NAME_TYPES]
        found = {word: name.type for name in names for word in re.findall(r"[A-Z]\w+", name.text)}
        if found:
            stories[row.story].append(row)
            types[row.story] |= found
    pools = {
        kind: sorted({word for words in types.values() for word in words if words[word] == kind})
        for kind in _NAME_TYPES
    }
    for story, reports in stories.items():
        if len(reports) >= 2:
            swaps = {word: random.choice(pools[kind]) for word, kind in types[story].items()}
            chosen = random.sample(reports, random.randint(2, min(len(reports), 2 * _MOST_REPORTS)))
            half = len(chosen) // 2
            kept = [row.but("undated", published=None) for row in chosen[:half]]
            yield kept + [_renamed(row, swaps) for row in chosen[half:]]


def _renamed(row: Labelled, swaps: dict[str, str]) -> Labelled:
    def rename(text: str) -> str:
        text = re.sub(r"\w+", lambda word: swaps.get(word[0], word[0]), text)
        return text.translate(str.maketrans("123456789", "234567891"))

    title, text = rename(row.item.title), rename(row.item.text)
    twin = row.but(f"as {title}", title=title, text=text, published=None)
    return Labelled(twin.item, f"like {row.story}")
