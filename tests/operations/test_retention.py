from datetime import timedelta

from newsloom.collect.networks.lookups import lookups
from newsloom.newsroom import Marks
from newsloom.operations.retention import Retention
from newsloom.records import Appraisal
from newsloom.settings import OperationSettings
from newsloom.store.entries import DocumentEntry
from newsloom.store.shelves import appraisals, article_aliases
from tests.desk import SEEN, article
from tests.store.steps import save

NOW = SEEN + timedelta(days=31)


def furnish(store, story, report):
    save(store, story, report)
    appraisals(store).put(story, Appraisal())
    article_aliases(store).put(f"moved-{story}", report.id)
    lookups(store).put(story, {})
    Marks(store).claim(story, "ida", SEEN)
    return documents(store)


def documents(store):
    # The list of claimed stories drops an expired one when it is next read.
    list(Marks(store).claimed())
    return {entry for entry in store.dump() if isinstance(entry, DocumentEntry)}


def test_nothing_expires_by_default(store):
    furnish(store, "old", article("Old"))
    assert not Retention(store, OperationSettings()).step(NOW + timedelta(days=9999))
    assert store.story("old")


def test_old_story_goes_with_its_documents_and_a_young_one_stays(any_store):
    store = any_store
    kept = furnish(store, "young", article("Young", first_seen=SEEN + timedelta(days=2)))
    added = furnish(store, "old", article("Old")) - kept
    assert {"appraisals", "article-aliases", "lookups", "marks"} <= {each.shelf for each in added}
    retention = Retention(store, OperationSettings(keep_days=30))
    assert [retention.step(NOW), retention.step(NOW)] == [True, False]
    assert [story.id for story in store.all_stories()] == ["young"]
    assert documents(store) == kept
    assert retention.step(NOW + timedelta(days=2))
