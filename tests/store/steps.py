"""What the writer and the aggregator do to a store, with none of their analysis."""

from dataclasses import replace

from newsloom.records import Correction, Entity, Placement, Reaction, Relation, Source, Story
from newsloom.store import Decisions, Lease, Update
from tests.desk import SEEN, START, article, post


def decide(store, **decisions):
    store.swap_lease("stories", None, Lease("test", 1, SEEN))
    store.decide(store.lease("stories").token, Decisions(**decisions))


def place(store, story, *items, **changes):
    store.add(items)
    changes["placement"] = Placement(story, "join")
    decide(store, updates=[Update(item.id, changes, None) for item in items])


def summary(id, *, heat=0.0, started=START, **fields):
    story = Story(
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
    return replace(story, **fields)


def changes_of(store, story):
    return next((each for each in store.changed_stories(100) if each.story == story), None)


def aggregate(store, story, **fields):
    store.save_stories([(changes_of(store, story), summary(story, **fields), b"tally")])


def save(store, story, *items, **fields):
    place(store, story, *items or [article(story)])
    aggregate(store, story, **fields)


def naming(*names):
    return tuple(Entity(name, "LOC", 1) for name in names)


def furnish(store):
    """Something of everything that a desk can hold."""
    store.save_source(Source(url="https://ida:secret@b.example/feed", polls=2))
    store.save_source(Source(url="https://a.example/feed"))
    store.put_documents("claims", {"s": '"ida"', "t": '"bo"'})
    save(store, "gone", article("Old", first_seen=START))
    store.expire(SEEN, 10)
    first, comment = article("Bridge opens", publisher="Post"), post("Bridges!", external_id="7")
    store.add([first, comment])
    store.advance(
        "sketch", [Update(i, {}, "stories", {"sketch": b"\0"}) for i in ids(first, comment)]
    )
    save(store, "s", first, comment, entities=naming("Skarvik"))
    for story in "tuv":
        save(store, story)
    decide(
        store,
        merges=[("u", "t")],
        relations=[Relation("s", "t", 0.5)],
        cues={comment.id: [3, 2**60]},
    )
    place(store, "v", post("On v"))
    store.fail_story(changes_of(store, "v"), "Too odd.")
    store.add([article("Archived"), bad := post("Bad")], backlog=True)
    store.fail(bad.id, "Too odd.")
    store.add_correction(Correction(action="merge", story="s", target="t", made=START))


def ids(*items):
    return [item.id for item in items]
