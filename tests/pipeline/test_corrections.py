from contextlib import nullcontext
from datetime import timedelta

import pytest

from newsloom.store import Decisions
from newsloom.stories.learned.method import LearnedMethod
from newsloom.stories.method import Twins
from tests.desk import (
    SEEN,
    analyse,
    article,
    correct,
    grouped,
    groups,
    placements,
    post,
    running,
    stored,
    story_of,
    undo,
)
from tests.news import FERRY_COMMENT, reports, wire_report

LATER = SEEN + timedelta(hours=1)


@pytest.fixture
def wire():
    return [wire_report("Agency", hours=4), wire_report("Island Times", hours=5)]


@pytest.fixture
def thread(ferry):
    """A post that links to the ferry's last report, and a reply to it."""
    return [
        post("How dreadful", links=(ferry[3].url,), external_id="1", hours=4),
        post("Quite so", reply_to="1", hours=5),
    ]


@pytest.fixture(autouse=True)
def _desk(store, ferry, chess, wire, thread):
    analyse(store, *ferry, *chess, *wire, *thread)


@pytest.fixture(params=["running", "restarted"])
def _either_way(request, store):
    """Under a running desk, `analyse` only waits; otherwise each call starts a new writer."""
    with running(store) if request.param == "running" else nullcontext():
        yield


def counts(store):
    return {
        story.id: (story.articles, story.copies, story.posts, story.first_report, story.reaction)
        for story in store.all_stories()
    }


def merge(store, article, into):
    return correct(store, "merge", story=story_of(store, article), target=story_of(store, into))


def move(store, articles, into):
    return correct(store, "move", items=articles, target=story_of(store, into))


def test_merge_takes_everything_and_the_old_id_redirects(store, ferry, chess, wire, thread):
    ended, survivor = story_of(store, *ferry), story_of(store, *chess)
    assert merge(store, ferry[0], into=chess[0]).state == "applied"
    assert story_of(store, *ferry, *wire, *thread) == survivor
    story = store.story(ended)
    assert (story.id, story.articles, story.copies, story.posts) == (survivor, 10, 1, 2)


def test_split_takes_articles_with_their_copies_and_posts(store, ferry, chess, wire, thread):
    split = correct(store, "split", items=[ferry[3], wire[0]])
    assert groups(store) == grouped(ferry[:3], [ferry[3], *wire], chess)
    assert story_of(store, ferry[3], *thread) == split.target
    assert stored(store, ferry[3]).placement.rule == "editor"
    assert stored(store, thread[1]).placement.rule == "reply"


def test_copy_follows_its_original_also_after_a_merge(store, ferry, chess, wire):
    merge(store, ferry[0], into=chess[0])
    correct(store, "split", items=wire[:1])
    assert groups(store) == grouped(ferry + chess, wire)


def test_copy_parted_from_its_original_is_a_report_until_that_is_undone(store, ferry, wire):
    split = correct(store, "split", items=wire[1:])
    assert stored(store, wire[1]).copy_of is None
    assert store.story(split.target).independent_publishers == 1
    undo(store, split)
    assert stored(store, wire[1]).copy_of == wire[0].id


def test_move_leaves_the_articles_that_only_joined_the_moved_one(store, ferry, chess, wire):
    move(store, ferry[:1], into=chess[0])
    assert groups(store) == grouped(ferry[1:] + wire, [ferry[0], *chess])
    assert store.story(story_of(store, ferry[1])).first_report.publishers == ("Daily Lantern",)


def test_moving_every_article_ends_the_story(store, ferry, chess):
    ended = story_of(store, *chess)
    move(store, chess, into=ferry[0])
    assert store.resolve(ended) == story_of(store, *ferry, *chess)


def test_detached_post_takes_its_replies_out_with_it(store, ferry, thread):
    correct(store, "detach", items=thread[:1])
    assert story_of(store, *thread) is None
    assert store.story(story_of(store, *ferry)).posts == 0


@pytest.mark.parametrize("action", ["merge", "split", "move", "move all", "detach"])
def test_undo_restores_every_placement_and_story(store, ferry, chess, thread, action):
    before = placements(store), counts(store)
    made = {
        "merge": lambda: merge(store, ferry[0], into=chess[0]),
        "split": lambda: correct(store, "split", items=ferry[2:]),
        "move": lambda: move(store, ferry[3:], into=chess[0]),
        "move all": lambda: move(store, chess, into=ferry[0]),
        "detach": lambda: correct(store, "detach", items=thread[:1]),
    }[action]()
    assert placements(store) != before[0]
    assert undo(store, made).state == "undone"
    assert (placements(store), counts(store)) == before


def test_undone_split_brings_back_what_the_new_story_drew_and_redirects(store, ferry, bakery):
    analyse(store, bakery[0])
    merge(store, bakery[0], into=ferry[0])
    split = correct(store, "split", items=bakery[:1])
    since = [bakery[1], post("Yuck", links=(bakery[1].url,))]
    analyse(store, *since)
    assert story_of(store, *since) == split.target
    undo(store, split)
    assert store.resolve(split.target) == story_of(store, *ferry, bakery[0], *since)


def test_undone_merge_takes_back_the_articles_that_it_drew_since(store, bakery):
    analyse(store, *bakery[:3], lone := article("Parish fete raises funds"))
    merged = merge(store, bakery[0], into=lone)
    late = article(bakery[2].title, hours=3, first_seen=LATER)
    analyse(store, late)
    undo(store, merged)
    assert story_of(store, *bakery[:3], late) == merged.story


def test_undo_leaves_the_articles_that_were_there_before(store, ferry, chess):
    move(store, chess[:1], into=ferry[0])
    before = placements(store)
    undo(store, move(store, chess[:1], into=chess[1]))
    assert placements(store) == before


def test_post_is_put_back_where_its_article_now_is(store, ferry, chess, thread):
    detached = correct(store, "detach", items=thread[:1])
    move(store, ferry[3:], into=chess[0])
    undo(store, detached)
    assert story_of(store, *chess, *thread)


def test_undo_waits_for_a_later_correction_of_the_same_items(store, ferry, chess):
    before = placements(store)
    first = correct(store, "split", items=ferry[3:])
    second = move(store, ferry[3:], into=chess[0])
    refused = undo(store, first)
    assert refused.state == "applied"
    assert "Correction 2" in refused.refusal
    undo(store, second)
    assert undo(store, first).refusal is None
    assert placements(store) == before


def test_undoing_a_split_does_not_part_stories_that_were_merged_since(store, ferry):
    split = correct(store, "split", items=ferry[3:])
    merge(store, ferry[0], into=ferry[3])
    assert "merged" in undo(store, split).refusal
    assert story_of(store, *ferry)


def test_corrections_that_make_no_sense_are_refused_and_change_nothing(store, ferry, chess, thread):
    german, adrift = article("Fähre läuft auf Grund", lang="de"), post("My cat is asleep")
    analyse(store, german, adrift)
    before = placements(store)
    refusals = [
        ("no story nowhere", correct(store, "merge", story="nowhere", target="nowhere")),
        ("no story nowhere", correct(store, "move", items=ferry[:1], target="nowhere")),
        ("already in", merge(store, ferry[0], into=ferry[1])),
        ("different languages", merge(store, german, into=ferry[0])),
        ("must leave", correct(store, "split", items=chess)),
        ("one story at a time", correct(store, "split", items=[ferry[0], chess[0]])),
        ("one story at a time", correct(store, "split")),
        ("the article unknown", correct(store, "split", items=["unknown"])),
        ("No story has the article", correct(store, "split", items=thread)),
        ("No story has the post", correct(store, "detach", items=ferry[:1])),
        ("No story has the post", correct(store, "detach", items=[adrift])),
    ]
    for words, correction in refusals:
        assert correction.state == "refused"
        assert words in correction.refusal
    assert placements(store) == before


@pytest.mark.usefixtures("_either_way")
@pytest.mark.parametrize("action", ["split", "move"])
def test_later_articles_do_not_rejoin_what_an_editor_parted(store, bakery, chess, action):
    analyse(store, *bakery)
    parted = correct(store, "split", items=bakery[2:])
    if action == "move":
        undo(store, parted)
        analyse(store, lone := article("Parish fete raises funds"))
        move(store, bakery[2:], into=lone)
    analyse(store, *reports("bakery", hours=4))
    assert story_of(store, *bakery[:2]) != story_of(store, *bakery[2:])


def test_parted_stories_stay_apart_when_one_is_merged_into_a_third(store, bakery, monkeypatch):
    analyse(store, *bakery, lone := article("Parish fete raises funds"))
    correct(store, "split", items=bakery[2:])
    merge(store, bakery[2], into=lone)
    parted = {story_of(store, bakery[0]), story_of(store, lone)}

    def eager_to_merge(_, story, apart):
        others = [other for other in parted - {story} if other not in apart]
        return Twins((story, others[0]), 1.0, {}) if others else None, []

    monkeypatch.setattr(LearnedMethod, "review", eager_to_merge)
    analyse(store, late := article(bakery[0].title, hours=4))
    assert story_of(store, late) in parted
    assert {story_of(store, bakery[0]), story_of(store, lone)} == parted


@pytest.mark.usefixtures("_either_way")
def test_later_article_joins_the_merged_story_and_does_not_revive_the_old_id(store, bakery):
    analyse(store, *bakery, lone := article("Parish fete raises funds"))
    merged = merge(store, bakery[0], into=lone)
    analyse(store, late := article(bakery[2].title, hours=4))
    assert story_of(store, lone, *bakery, late) == store.resolve(merged.story) == merged.target


@pytest.mark.usefixtures("_either_way")
def test_detached_post_joins_no_later_story(store, ferry, bakery):
    comment = post(FERRY_COMMENT, links=(bakery[0].url,))
    analyse(store, comment)
    correct(store, "detach", items=[comment])
    analyse(store, *bakery)
    assert story_of(store, comment) is None


def test_post_that_moved_with_its_article_is_not_drawn_back_by_its_words(store, ferry, chess):
    analyse(store, comment := post(FERRY_COMMENT))
    move(store, [stored(store, comment).placement.nearest], into=chess[0])
    store.decide(store.lease("stories").token, Decisions(woken=[comment.id]))
    analyse(store)
    assert stored(store, comment).placement.rule == "editor"
    assert story_of(store, *chess, comment)
