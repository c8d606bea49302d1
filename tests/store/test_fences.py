import shutil
from contextlib import closing

import pytest

from newsloom.pipeline.backup import back_up, restore
from newsloom.pipeline.lease import seized
from newsloom.store import LeaseLostError
from newsloom.store.sqlite import SqliteStore
from tests.desk import article, stored


def test_replaced_holder_cannot_overwrite_its_successor(any_store):
    report = article("Bridge opens")
    any_store.add([report])
    with seized(any_store, "collect") as paused:
        paused.put_documents("notes", {"kept": "0", "changed": "0", "removed": "0"})
        with seized(any_store, "collect") as successor:
            successor.put_documents("notes", {"changed": "1", "removed": None, "added": "1"})
            successor.edit({report.id: {"title": "Bridge closes"}})
            with pytest.raises(LeaseLostError):
                paused.put_documents("notes", {"changed": "2"})
            with pytest.raises(LeaseLostError):
                paused.swap_document("notes", "changed", "1", "2")
            with pytest.raises(LeaseLostError):
                paused.edit({report.id: {"title": "Bridge opens at last"}})
    assert any_store.last_documents("notes", None) == {"kept": "0", "changed": "1", "added": "1"}
    assert stored(any_store, report).title == "Bridge closes"


def test_holder_that_pauses_after_its_token_was_checked_writes_too_late(mongo_url):
    from newsloom.store.mongo import MongoStore

    with closing(MongoStore(mongo_url)) as store, seized(store, "appraisal") as paused:
        paused.put_documents("notes", {"old": "0", "doomed": "0"})
        successors = dict.fromkeys(["old", "new", "doomed"], "1")
        paused._check_fence = lambda db: store.put_documents("notes", successors)
        paused.put_documents("notes", {"old": "2", "new": "2", "doomed": None})
        assert store.last_documents("notes", None) == successors


def test_store_keeps_its_identity_and_a_restored_one_has_another(open_store, store, tmp_path):
    original = open_store()
    identity = original.identity()
    back_up(original, tmp_path / "desk.gz")
    restore(store, tmp_path / "desk.gz")
    assert open_store().identity() == identity != store.identity()


def test_copy_of_a_database_file_has_an_identity_of_its_own(store, tmp_path):
    identity = store.identity()
    store.close()
    with closing(SqliteStore(shutil.copy(tmp_path / "test.db", tmp_path / "copy.db"))) as copy:
        assert copy.identity() != identity
