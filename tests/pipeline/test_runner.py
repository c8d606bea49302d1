from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from newsloom.errors import ModelError
from newsloom.pipeline.runner import Runner
from newsloom.settings import Settings
from newsloom.store import Counts, StoreError
from newsloom.stories.sketch import Sketcher
from newsloom.stories.weaver import Weaver
from tests.desk import analyse, article, grouped, groups, post, running, stored, story_of
from tests.news import FERRY_COMMENT


def test_items_go_through_every_stage(store, ferry, chess):
    comment = post(FERRY_COMMENT, lang=None)
    analyse(store, *ferry, *chess, comment)
    assert store.counts() == Counts(articles=8, posts=1, stories=2, pending=0, failed=0)
    assert stored(store, comment).lang == "en"
    story = store.story(story_of(store, *ferry, comment))
    assert story.first_report.publishers == ("Harbour Post",)
    assert (story.articles, story.posts, story.reaction.sample) == (4, 1, 1)


def test_items_with_no_words_are_analysed_like_any_other(store):
    analyse(store, article("?!"), article("", "the of"), post(""), post("🙂", lang=None))
    assert store.counts() == Counts(articles=2, posts=2, stories=2, pending=0, failed=0)


@pytest.mark.parametrize(
    ("part", "step", "stage"), [(Sketcher, "sketch", "sketch"), (Weaver, "weave", "stories")]
)
def test_bad_item_is_set_aside_while_its_batch_goes_on_and_can_be_retried(
    store, monkeypatch, ferry, chess, part, step, stage
):
    bad, work = ferry[2], getattr(part, step)

    def choke(self, batch):
        # The work is done first, so that a writer has the bad item in its memory.
        result = work(self, batch)
        if any(bad.id == (each.id if stage == "sketch" else each.item) for each in batch):
            raise ValueError("too odd")
        return result

    with monkeypatch.context() as patch:
        patch.setattr(part, step, choke)
        analyse(store, *ferry, *chess)
    (failure,) = store.failures(10)
    assert (failure.item, failure.stage) == (bad.id, stage)
    assert "too odd" in failure.error
    assert groups(store) == grouped([*ferry[:2], ferry[3]], chess)
    assert [stored(store, event[0]).placement.rule for event in (ferry, chess)] == ["found"] * 2

    store.retry_failures()
    analyse(store)
    assert groups(store) == grouped(ferry, chess)
    assert store.failures(10) == []


def test_missing_model_stops_the_work_and_fails_no_item(store, tmp_path, ferry):
    with pytest.raises(ModelError, match="model folder"):
        analyse(store, *ferry, settings=Settings(stories={"encoder": str(tmp_path)}))
    assert (store.counts().pending, store.counts().failed) == (4, 0)
    assert store.lease().expires <= datetime.now(UTC)
    analyse(store)
    assert groups(store) == grouped(ferry)


def test_write_that_fails_is_done_again_without_counting_twice(store, monkeypatch, ferry):
    def full(*_):
        raise StoreError("The disk is full.")

    store.add(ferry)
    runner = Runner(store, Settings())
    with monkeypatch.context() as patch:
        patch.setattr(store, "decide", full)
        with pytest.raises(StoreError):
            runner.drain()
    assert store.counts().failed == 0
    runner.drain()
    assert store.story(story_of(store, *ferry)).articles == 4


def test_writer_that_is_replaced_in_mid_batch_writes_nothing_and_starts_afresh(
    store, monkeypatch, ferry
):
    weave, tokens = Weaver.weave, []

    def stall(self, sketches):
        lease = store.lease()
        tokens.append(lease.token)
        if len(tokens) == 1:
            expired = datetime.now(UTC) - timedelta(seconds=1)
            store.swap_lease(lease, replace(lease, token=lease.token + 1, expires=expired))
        return weave(self, sketches)

    monkeypatch.setattr(Weaver, "weave", stall)
    analyse(store, *ferry)
    assert tokens == [1, 3]
    assert [stored(store, each).placement.rule for each in ferry] == ["found", *["join"] * 3]


def test_second_runner_leaves_the_work_to_the_holder_and_waits_for_it(store, ferry):
    with running(store):
        token = store.lease().token
        analyse(store, *ferry)
        assert groups(store) == grouped(ferry)
        assert store.lease().token == token
