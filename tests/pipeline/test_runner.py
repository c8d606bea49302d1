from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import count

import pytest

from newsloom.aggregate import Tally
from newsloom.errors import ModelError
from newsloom.pipeline import runner as runner_module
from newsloom.pipeline.runner import Runner
from newsloom.settings import Settings
from newsloom.store import Counts, StoreError
from newsloom.stories.sketch import Sketcher
from newsloom.stories.weaver import Weaver
from tests.desk import analyse, article, correct, grouped, groups, post, running, stored, story_of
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
    assert (failure.id, failure.stage) == (bad.id, stage)
    assert "too odd" in failure.error
    assert groups(store) == grouped([*ferry[:2], ferry[3]], chess)
    assert [stored(store, event[0]).placement.rule for event in (ferry, chess)] == ["found"] * 2

    store.retry_failures()
    analyse(store)
    assert groups(store) == grouped(ferry, chess)
    assert store.failures(10) == []


@pytest.mark.parametrize("step", ["add", "story"])
def test_bad_story_is_set_aside_while_the_others_go_on(store, monkeypatch, ferry, chess, step):
    work = getattr(Tally, step)

    def choke(self, *arguments):
        result = work(self, *arguments)
        if "Marigold" in self.headlines.text:
            raise ValueError("too odd")
        return result

    with monkeypatch.context() as patch:
        patch.setattr(Tally, step, choke)
        analyse(store, *ferry, *chess)
    (failure,) = store.failures(10)
    assert (failure.id, failure.kind) == (story_of(store, *ferry), "story")
    assert groups(store) == grouped(chess)

    store.retry_failures()
    analyse(store)
    assert groups(store) == grouped(ferry, chess)


def test_correction_that_raises_is_refused_and_holds_nothing_up(store, monkeypatch, ferry, chess):
    analyse(store, *ferry)
    monkeypatch.setattr("newsloom.pipeline.corrections.transfer", lambda *_: 1 / 0)
    store.add(chess)
    correction = correct(store, "split", items=ferry[:1])
    assert correction.state == "refused"
    assert "ZeroDivisionError" in correction.refusal
    assert groups(store) == grouped(ferry, chess)


def test_fresh_news_is_shown_while_the_aggregator_rests_from_a_backlog(store, monkeypatch, ferry):
    monkeypatch.setattr(runner_module, "LARGEST_BATCH", 1)
    monkeypatch.setattr("newsloom.pipeline.pace._REST", 10**9)
    monkeypatch.setattr(runner_module, "_SECONDS_BETWEEN_COUNTS", 0)
    store.add([article(f"Old news {hours}", hours=-hours) for hours in range(8)], backlog=True)
    steps, backlog_left = count(), []

    def watch(_):
        if next(steps) == 2:
            store.add(ferry[:1])
        if any("Marigold" in story.headline for story in store.all_stories()):
            backlog_left.append(len(store.waiting("article", "sketch", 10)))

    Runner(store, Settings()).drain(watch)
    assert backlog_left[0] == 7


def test_collected_post_waits_for_fresh_articles_and_not_for_a_backlog(store, monkeypatch, ferry):
    monkeypatch.setattr(runner_module, "_SECONDS_BETWEEN_COUNTS", 0)
    comment, archived = post(FERRY_COMMENT), post("An old remark", imported=True)
    store.add([article("Old news", hours=-900), archived], backlog=True)
    store.add([comment, *ferry])
    seen = []

    def watch(_):
        if stored(store, comment).sentiment and not seen:
            seen.extend(store.waiting(kind, "sketch", 9) for kind in ("article", "post"))

    Runner(store, Settings()).drain(watch)
    assert list(map(len, seen)) == [1, 1]
    assert story_of(store, comment, *ferry)


def test_missing_model_stops_the_work_and_fails_no_item(store, tmp_path, ferry):
    with pytest.raises(ModelError, match="model folder"):
        analyse(store, *ferry, settings=Settings(stories={"encoder": str(tmp_path)}))
    assert (store.counts().pending, store.counts().failed) == (4, 0)
    assert store.lease("stories").expires <= datetime.now(UTC)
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
        lease = store.lease("stories")
        tokens.append(lease.token)
        if len(tokens) == 1:
            expired = datetime.now(UTC) - timedelta(seconds=1)
            store.swap_lease(
                "stories", lease, replace(lease, token=lease.token + 1, expires=expired)
            )
        return weave(self, sketches)

    monkeypatch.setattr(Weaver, "weave", stall)
    analyse(store, *ferry)
    assert tokens == [1, 3]
    assert [stored(store, each).placement.rule for each in ferry] == ["found", *["join"] * 3]


def test_second_runner_leaves_the_work_to_the_holder_and_waits_for_it(store, ferry):
    with running(store):
        token = store.lease("stories").token
        analyse(store, *ferry)
        assert groups(store) == grouped(ferry)
        assert store.lease("stories").token == token
