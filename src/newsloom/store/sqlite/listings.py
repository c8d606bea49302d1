"""The narrow rows by which saved stories are ordered and filtered."""

from sqlite3 import Connection

from newsloom.records import Story
from newsloom.store.terms import story_facets


def list_story(db: Connection, story: Story, serial: int | None = None) -> None:
    """With no serial number, it takes the next."""
    if serial is None:
        (serial,) = db.execute(
            "UPDATE totals SET total = total + 1 WHERE kind = 'serial' RETURNING total"
        ).fetchone()
    ranks = (story.heat, story.started.timestamp(), story.reaction.division)
    (listing,) = db.execute(
        "INSERT OR REPLACE INTO listings"
        " VALUES ((SELECT number FROM listings WHERE story = ?), ?, ?, ?, ?, ?, ?, ?, ?)"
        " RETURNING number",
        (story.id, story.id, serial, *ranks, story.lang.casefold(), *story.size),
    ).fetchone()
    had = set(db.execute("SELECT facet, publisher FROM names WHERE listing = ?", (listing,)))
    has = story_facets(story)
    db.executemany(
        "DELETE FROM names WHERE facet = ? AND publisher = ? AND listing = ?",
        [(*name, listing) for name in had - has],
    )
    db.executemany("INSERT INTO names VALUES (?, ?, ?)", [(*name, listing) for name in has - had])
