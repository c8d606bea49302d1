"""Numbering saved stories, in a step of its own so that no number shows before a lower one."""

from newsloom.store.mongo.conversion import unset
from newsloom.store.mongo.database import Db
from newsloom.store.mongo.journal import Journal, Write
from newsloom.store.mongo.schema import PRESENT

_STORIES_AT_ONCE = 10_000


def number_stories(db: Db) -> int:
    """The last serial number, when all stories that were saved have theirs."""
    journal = Journal(db, "counters", "serial")
    while True:
        state = journal.settled()
        last: int = state.get("last", 0)
        found = db.stories.find({"unnumbered": PRESENT}, ["unnumbered"], limit=_STORIES_AT_ONCE)
        writes = [
            Write(
                "stories", "update", story, {"$set": {"serial": n}, "$unset": unset("unnumbered")}
            )
            for n, story in enumerate(found.sort("unnumbered"), last + 1)
        ]
        if not writes:
            return last
        if "last" not in state:
            raise_serial(db, 0)
        last += len(writes)
        is_taken = journal.take_step(state, writes, expect={}, fields={"last": last})
        if is_taken and len(writes) < _STORIES_AT_ONCE:
            return last


def raise_serial(db: Db, last: int) -> None:
    db.counters.update_one({"_id": "serial"}, {"$max": {"last": last}}, upsert=True)
