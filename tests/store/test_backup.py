import gzip
import stat
from contextlib import closing

import pytest

from newsloom.errors import NewsloomError
from newsloom.pipeline.backup import back_up, restore
from newsloom.records import Source
from newsloom.store import ItemFilter
from newsloom.store.sqlite import SqliteStore
from tests.desk import article, post
from tests.store.steps import aggregate, changes_of, furnish, place


@pytest.fixture
def file(store, tmp_path):
    furnish(store)
    back_up(store, tmp_path / "desk.gz")
    return tmp_path / "desk.gz"


def answers(store):
    (comment,) = store.posts_known_as(["7"])
    return (
        (store.counts(), store.failures(9), store.queue_depths(), store.sources()),
        (store.saved_stories(0, 9), store.last_serial(), store.publishers(), store.resolve("u")),
        (store.relations("t", 9), store.corrections(), store.last_documents("claims", None)),
        (store.posts_cued([3], 1), store.attachments("sketch", [comment.id])),
        store.search("article", "bridges", 9, where=ItemFilter(entity="skarvik", lang="en")),
        store.known([article("Old").id]),
    )


def test_desk_moves_to_another_store_and_back_with_everything(store, any_store, file, tmp_path):
    assert restore(any_store, file) == {"article": 5, "post": 3, "story": 3}
    assert answers(any_store) == answers(store)
    back_up(any_store, file, overwrite=True)
    with closing(SqliteStore(tmp_path / "third.db")) as third:
        restore(third, file)
        assert answers(third) == answers(store)
        assert list(third.dump()) == list(store.dump())


def test_restored_desk_goes_on_where_it_was(store, any_store, file):
    restore(any_store, file)
    assert changes_of(any_store, "t").tally is None
    place(any_store, "s", new := article("New"))
    changes = changes_of(any_store, "s")
    assert (changes.tally, changes.articles, changes.new_articles) == (b"tally", 2, [new.id])
    aggregate(any_store, "s")
    assert any_store.last_serial() == store.last_serial() + 1


def test_post_deleted_while_the_desk_is_dumped_leaves_no_story_wrongly_counted(any_store, store):
    furnish(any_store)
    dump, entries = any_store.dump(), []
    while not getattr(entry := next(dump), "post", None):
        entries.append(entry)
    any_store.delete_posts([entry.post.id])
    any_store.add([post("Late")])
    aggregate(any_store, "s", posts=-1)
    store.load([*entries, entry, *dump], "name")
    assert store.members("s", "post") == [entry.post.id]
    assert store.story("s").posts != -1 or changes_of(store, "s")


def test_desk_that_holds_anything_is_left_alone(any_store, file):
    any_store.save_source(Source(url="https://c.example/feed"))
    before = list(any_store.dump())
    with pytest.raises(NewsloomError, match="already holds a desk"):
        restore(any_store, file)
    assert list(any_store.dump()) == before


def rewritten(change):
    return lambda content: gzip.compress(change(gzip.decompress(content)))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda content: content[:-3], "cut short"),
        (lambda content: content[: len(content) // 2], "cut short"),
        (rewritten(lambda lines: lines[: lines.rindex(b'{"entry":"end"')]), "cut short"),
        (rewritten(lambda lines: lines.replace(b'"article":', b'"other":')), "damaged"),
        (rewritten(lambda lines: lines.replace(b'"format":1', b'"format":2')), "newer Newsloom"),
        (rewritten(lambda lines: b'{"title": "A table"}\n'), "not a file that"),
        (lambda content: b"Shopping list", "not a file that"),
        (lambda content: b"", "not a file that"),
    ],
)
def test_spoilt_or_foreign_file_is_refused_before_any_change(any_store, file, spoil, message):
    file.write_bytes(spoil(file.read_bytes()))
    with pytest.raises(NewsloomError, match=message):
        restore(any_store, file)
    assert (any_store.sources(), any_store.lease("stories")) == ([], None)


def test_file_is_its_owners_alone_and_is_not_replaced_unasked(store, file):
    before = file.read_bytes()
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    with pytest.raises(NewsloomError, match="exists already"):
        back_up(store, file)
    assert file.read_bytes() == before


def test_backup_that_fails_leaves_the_earlier_one_and_no_draft(store, file, monkeypatch):
    def failing():
        yield from SqliteStore.dump(store)
        raise OSError(28, "No space left on device")

    before = file.read_bytes(), set(file.parent.iterdir())
    monkeypatch.setattr(store, "dump", failing)
    with pytest.raises(NewsloomError, match="No space left"):
        back_up(store, file, overwrite=True)
    assert (file.read_bytes(), set(file.parent.iterdir())) == before
