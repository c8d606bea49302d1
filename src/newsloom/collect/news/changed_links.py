"""Finds the articles that a source still lists, but under another link.

Merging two articles loses one, so no single sign is enough, not even the guid.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from difflib import SequenceMatcher

from newsloom.collect.news.memory import Shown
from newsloom.records import ItemId

_CANDIDATES_PER_SIGN = 5
_SESSION = re.compile(r"(?<==)[\w%.-]{12,}")
_NUMBER = re.compile(r"\d+")


def changed_links(
    listed: Mapping[ItemId, Shown], unknown: Iterable[ItemId], vanished: Mapping[ItemId, Shown]
) -> dict[ItemId, ItemId]:
    """For each unknown entry that has taken the place of a vanished one, the id of that one."""
    by_sign: defaultdict[object, list[ItemId]] = defaultdict(list)
    for old, shown in vanished.items():
        for sign in _signs(shown):
            by_sign[sign].append(old)
    uses = Counter(sign for shown in listed.values() for sign in _signs(shown))
    left, found = dict(vanished), {}
    for new in unknown:
        after = listed[new]
        # A date or a lead that several entries have says nothing of any one of them.
        unique = {sign[0] for sign in _signs(after) if uses[sign] == len(by_sign[sign]) == 1}
        candidates = (old for sign in _signs(after) for old in by_sign[sign][:_CANDIDATES_PER_SIGN])
        for old in candidates:
            if old in left and _is_same(left[old], after, unique):
                found[new] = old
                del left[old]
                break
    return found


def _signs(shown: Shown) -> Iterator[tuple[str, object]]:
    exact = shown.published and shown.published.precision in ("second", "minute")
    time = shown.published if exact else None
    signs = {"guid": shown.guid, "title": shown.title, "lead": shown.lead, "time": time}
    return ((name, value) for name, value in signs.items() if value)


def _is_same(before: Shown, after: Shown, unique: set[str]) -> bool:
    shared = {name for name, _ in set(_signs(before)) & set(_signs(after))}
    same_date = before.published == after.published
    if "guid" in shared & unique:
        other_signs = shared & unique - {"guid"}
        if same_date:
            return bool(other_signs) or _alike(before.title, after.title, 0.6)
        # A daily bulletin may keep its guid and its title, or its guid and its blurb.
        return "lead" in other_signs and _alike(before.title, after.title, 0.6)
    if not (same_date and before.address and after.address):
        return False
    same_words = "title" in shared & unique and before.lead == after.lead
    if same_words and "time" in shared and _site(before.address) == _site(after.address):
        return True
    old_path, new_path = (address.partition("?")[0] for address in (before.address, after.address))
    if old_path == new_path:
        return same_words and _SESSION.sub("", before.address) == _SESSION.sub("", after.address)
    return (
        bool(shared & unique & {"title", "lead"})
        and _alike(old_path, new_path, 0.85)
        and _alike(before.title, after.title, 0.85)
        and _alike(before.lead, after.lead, 0.85)
    )


def _site(address: str) -> str:
    return address.partition("/")[0]


def _alike(one: str, other: str, ratio: float) -> bool:
    """Part 1 and part 2 are not alike, however little tells them apart."""
    if _NUMBER.findall(one) != _NUMBER.findall(other):
        return False
    return SequenceMatcher(None, one[:300], other[:300], autojunk=False).ratio() >= ratio
