"""The collections and their indexes.

An item is one document, with its terms, attachments and pending stage, so that each stage's
result is one atomic write. It has `failed` (true or false) only while it has a `stage`. A story
has `waiting` only while the aggregator should take it, and `heat` only while it has a `record`.
"""

from typing import Any

from pymongo import IndexModel

FORMAT = 2
PRESENT = {"$exists": True}
# True of every id. Unlike a test of the type, the planner sees that an equality implies it.
SOME = {"$gt": ""}


def _index(name: str, keys: str, **only: Any) -> IndexModel:
    fields = [(key.lstrip("-"), -1 if key.startswith("-") else 1) for key in keys.split()]
    partial: dict[str, Any] = {"partialFilterExpression": only} if only else {}
    return IndexModel(fields, name=name, **partial)


INDEXES = {
    "items": [
        _index("arrival", "kind number"),
        _index("terms", "kind terms number time"),
        _index("language", "kind lang number"),
        _index("members", "story kind time number joined _id", story=SOME),
        _index("placed", "lang time story", kind="article", story=SOME),
        _index("unlinked", "story first_seen", kind="post"),
        _index("handles", "handles", handles=PRESENT),
        _index("cues", "cues", cues=PRESENT),
        _index("pending", "failed kind stage backlog time number first_seen _id", failed=PRESENT),
        _index("untold", "untold", untold=PRESENT),
    ],
    "stories": [
        _index("heat", "heat _id", heat=PRESENT),
        _index("size", "reach articles _id", reach=PRESENT),
        _index("started", "started _id", started=PRESENT),
        _index("division", "division _id", division=PRESENT),
        _index("facets", "facets"),
        _index("serial", "serial", serial=PRESENT),
        _index("unnumbered", "unnumbered", unnumbered=PRESENT),
        _index("waiting", "waiting -urgent aggregated", waiting=True),
        _index("failed", "error", error=PRESENT),
        _index("age", "merged_into last_seen"),
    ],
    "relations": [_index("likeness", "story likeness")],
    "corrections": [_index("state", "state")],
}
COLLECTIONS = {*INDEXES, "format", "counters", "leases", "sources", "documents", "expired"}
