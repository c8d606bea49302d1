from contextlib import closing
from dataclasses import replace

import pytest

pytest.importorskip("pymongo", reason="The cluster extra is not installed.")

from pymongo.errors import AutoReconnect

from newsloom.errors import NewsloomError
from newsloom.home import open_desk
from newsloom.pipeline.writer import StoryWriter
from newsloom.records import Correction, Placement, Relation
from newsloom.store import Decisions, Lease, StoreError, Update
from newsloom.store.mongo import MongoStore, items, journal, stories
from tests.desk import SEEN, START, article, post
from tests.servers import HOST, Mongo, free_ports
from tests.store.steps import aggregate, changes_of, decide, furnish, place, save, summary

MOVED, COMMENT = article("moved"), post("comment")
MERGE = Decisions(
    updates=[Update(MOVED.id, {"placement": Placement("a", "join")}, None)],
    merges=[("a", "b")],
    relations=[Relation("a", "c", 0.5)],
    woken=[COMMENT.id],
    correction=Correction(number=1, action="merge", made=START, state="applied"),
)


@pytest.fixture
def desk(mongo_url):
    with closing(MongoStore(mongo_url)) as opened:
        yield opened


def prepare(store):
    store.add([MOVED])
    save(store, "a", article("a"), COMMENT)
    for story in "bc":
        save(store, story)
    return store


def take_over(store):
    held = store.lease("stories")
    assert store.swap_lease("stories", held, Lease("next", held.token + 1, SEEN))


def interrupt(monkeypatch, at, interruption):
    """Has something happen before a journal's write with this number."""
    write_all, count = journal.write_all, iter(range(1000))

    def interrupted(*arguments):
        if next(count) == at:
            interruption()
        return write_all(*arguments)

    monkeypatch.setattr(journal, "write_all", interrupted)


def crash(*_):
    raise AutoReconnect("connection closed")


@pytest.mark.parametrize("at", range(5))
def test_step_that_was_cut_short_is_finished_by_the_next_writer(desk, store, monkeypatch, at):
    prepare(store).decide(1, MERGE)
    prepare(desk)
    interrupt(monkeypatch, at, crash)
    with pytest.raises(StoreError):
        desk.decide(1, MERGE)
    assert desk.pending() > 0
    take_over(desk)
    assert list(desk.dump()) == list(store.dump())


@pytest.mark.parametrize("at", range(5))
def test_paused_writer_that_wakes_overwrites_nothing(desk, monkeypatch, at):
    left_by_successor = []

    def successor():
        take_over(desk)
        place(desk, "a", MOVED, COMMENT)
        decide(desk, merges=[("c", "a")], correction=replace(MERGE.correction, state="undone"))
        for story in "ab":
            aggregate(desk, story)
        left_by_successor.extend(desk.dump())

    prepare(desk)
    interrupt(monkeypatch, at, successor)
    desk.decide(1, MERGE)
    assert list(desk.dump()) == left_by_successor


def test_story_learns_of_a_change_although_its_maker_crashed(desk, monkeypatch):
    prepare(desk)
    monkeypatch.setattr(items, "propagate_changes", crash)
    with pytest.raises(StoreError):
        desk.delete_posts([COMMENT.id])
    with pytest.raises(StoreError):
        desk.edit({article("b").id: {"title": "New"}})
    assert (changes_of(desk, "a").tally, changes_of(desk, "b").tally) == (b"tally", None)
    assert desk.known([COMMENT.id]) == set()


def test_story_gets_its_serial_number_although_its_saver_crashed(desk, monkeypatch):
    place(desk, "s", article("a"))
    with monkeypatch.context() as patch:
        patch.setattr(stories, "number_stories", crash)
        with pytest.raises(StoreError):
            aggregate(desk, "s")
    assert desk.saved_stories(0, 9) == [(1, summary("s"))]


def test_restore_that_was_cut_short_stops_the_writer_until_it_is_run_again(desk, store):
    def cut_short():
        yield from list(store.dump())[:12]
        raise KeyboardInterrupt

    furnish(store)
    with pytest.raises(KeyboardInterrupt):
        desk.load(cut_short(), "first")
    with pytest.raises(StoreError, match="partly restored"):
        take_over(desk)
    with pytest.raises(StoreError, match="already holds"):
        desk.load(store.dump(), "another")
    desk.load(store.dump(), "first")
    assert list(desk.dump()) == list(store.dump())


def test_dump_during_which_stories_were_decided_is_refused(desk):
    dump = prepare(desk).dump()
    next(dump)
    desk.decide(1, MERGE)
    with pytest.raises(StoreError, match="Try again"):
        list(dump)


def test_article_too_large_is_refused_and_a_tally_too_large_is_left_out(desk):
    with pytest.raises(StoreError, match="too many for MongoDB"):
        desk.add([article("Small"), article("Large", " " * 7_000_000)])
    assert desk.counts().articles == 0
    place(desk, "s", article("a"))
    desk.save_stories([(changes_of(desk, "s"), summary("s"), bytes(17_000_000))])
    assert (desk.story("s"), desk.hottest_tallies(1)) == (summary("s"), [])


def test_correction_too_large_for_one_step_is_refused_and_holds_nothing_up(desk, monkeypatch):
    reports = [article("Report", hours=hours) for hours in range(60)]
    save(desk, "a", *reports)
    save(desk, "b")
    desk.add_correction(Correction(action="merge", story="a", target="b", made=START))
    monkeypatch.setattr(journal, "_LARGEST_STEP_BYTES", 1000)
    StoryWriter(desk, None, token=1).apply_corrections()
    (correction,) = desk.corrections(["refused"])
    assert "more items at once than MongoDB allows" in correction.refusal
    assert len(desk.members("a", "article")) == len(reports)


def test_stories_of_the_first_format_are_ranked_by_size_from_an_index(desk, mongo, mongo_url):
    for story, articles in (("big", 9), ("small", 2)):
        save(desk, story, articles=articles)
    with mongo.client() as client:
        db = client.newsloom
        db.stories.drop_index("size")
        db.stories.update_many({}, {"$unset": {"articles": ""}})
        db.format.update_one({"_id": "newsloom"}, {"$set": {"version": 1}})
        with closing(MongoStore(mongo_url)) as upgraded:
            assert [story.id for story in upgraded.stories("biggest", 9)] == ["big", "small"]
        assert "size" in db.stories.index_information()


@pytest.mark.parametrize("replica_set", [False, True])
def test_what_was_written_survives_a_crash_of_the_server(tmp_path, store, replica_set):
    furnish(store)
    with (
        Mongo(tmp_path / "mongo", replica_set=replica_set) as server,
        closing(MongoStore(server.url() + "?serverSelectionTimeoutMS=60000")) as desk,
    ):
        furnish(desk)
        server.restart()
        assert desk.counts() == store.counts()
        assert list(desk.dump()) == list(store.dump())


@pytest.mark.parametrize(
    ("collection", "message"), [("recipes", "another program's"), ("format", "newer Newsloom")]
)
def test_database_that_is_not_ours_to_write_is_refused(mongo, collection, message):
    with mongo.client() as client:
        client[collection][collection].insert_one({"_id": "newsloom", "version": 99})
        with pytest.raises(StoreError, match=message):
            MongoStore(mongo.url(collection))
        assert client[collection].list_collection_names() == [collection]


@pytest.mark.parametrize(
    ("url", "message"),
    [
        ("mongodb://ida:hunter2@{server}/", "refuses this user"),
        ("mongodb://ida:hunter2@{closed}/?serverSelectionTimeoutMS=50", "is running"),
        ("mongodb://ida:hunter2/x@{server}/", "percent-encoded"),
        ("mongodb://ida:hunter2%@{server}/", "percent-encoded"),
        ("mongodb://ida:hunter2@{server}/?tsl=true", "check its options"),
        ("postgres://ida:hunter2@{server}/", "must start with"),
    ],
)
def test_error_has_a_way_out_and_no_password(mongo, tmp_path, monkeypatch, url, message):
    places = {"server": f"{HOST}:{mongo.port}", "closed": f"{HOST}:{free_ports(1)[0]}"}
    monkeypatch.setenv("NEWSLOOM_STORE", url.format(**places))
    with pytest.raises(NewsloomError, match=message) as refusal, open_desk(tmp_path):
        pass
    assert "hunter2" not in str(refusal.value)
