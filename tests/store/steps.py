"""What the writer and the aggregator do to a store, with none of their analysis."""

from newsloom.records import Placement, Reaction, Story
from newsloom.store import Decisions, Lease, Update
from tests.desk import SEEN, START


def decide(store, **decisions):
    store.swap_lease("stories", None, Lease("test", 1, SEEN))
    store.decide(1, Decisions(**decisions))


def place(store, story, *items, **changes):
    store.add(items)
    changes["placement"] = Placement(story, "join")
    decide(store, updates=[Update(item.id, changes, None) for item in items])


def summary(id, *, heat=0.0, started=START):
    return Story(
        id=id,
        lang="en",
        headline=f"Story {id}",
        started=started,
        updated=started,
        dated=True,
        heat=heat,
        articles=1,
        copies=0,
        posts=0,
        publishers=("Harbour Post",),
        independent_publishers=1,
        first_report=None,
        reaction=Reaction(),
    )


def changes_of(store, story):
    return next((each for each in store.changed_stories(100) if each.story == story), None)


def aggregate(store, story, **fields):
    store.save_stories([(changes_of(store, story), summary(story, **fields), b"tally")])


def ids(*items):
    return [item.id for item in items]
