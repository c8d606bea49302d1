import random
from itertools import permutations

import pytest

from newsloom.pipeline import weavers
from tests.desk import analyse, article, groups, placements, post, running, stored, story_of
from tests.news import CHESS_COMMENT, FERRY_COMMENT, reports


def reason(store, comment):
    placement = stored(store, comment).placement
    return placement and (placement.rule, placement.nearest)


@pytest.mark.parametrize("order", list(permutations(range(3))), ids=str)
def test_posts_find_their_story_and_keep_the_reason_in_any_order_of_arrival(store, ferry, order):
    link = ferry[1].url.replace("https://", "http://www.") + "?utm_source=app"
    linking = post(f"Goodness {link}", external_id="1", url="https://social.example/ida/1")
    by_text, unrelated = post(FERRY_COMMENT), post("My cat has learned to open the fridge")
    reply = post("Quite so", reply_to="1", hours=2)
    quote = post("Read this", quote_of="https://social.example/ida/1", hours=2)
    batches = [ferry, [linking, by_text, unrelated], [reply, quote]]
    for batch in order:
        analyse(store, *batches[batch])
    assert store.story(story_of(store, *ferry, linking, by_text, reply, quote)).posts == 4
    assert reason(store, linking) == ("link", ferry[1].id)
    assert reason(store, reply) == ("reply", linking.id)
    assert reason(store, quote) == ("quote", linking.id)
    assert reason(store, by_text)[0] == "text"
    assert reason(store, unrelated) is None


def test_link_outweighs_words_also_when_its_article_comes_last(store, ferry, chess):
    comment = post(FERRY_COMMENT, links=(chess[0].url,), external_id="1")
    reply = post("Quite so", reply_to="1", hours=2)
    analyse(store, *ferry, comment, reply)
    assert story_of(store, *ferry, comment, reply)
    analyse(store, *chess)
    assert story_of(store, *chess, comment, reply)
    assert store.story(story_of(store, *ferry)).posts == 0


def test_reply_follows_a_post_that_moves_in_the_same_batch(store, ferry, chess):
    comment = post(FERRY_COMMENT, links=(chess[0].url,), external_id="1", hours=2)
    analyse(store, *ferry, comment)
    # A date that gives only the day puts a reply before the post that it answers.
    reply = post("Quite so", reply_to="1", hours=0)
    analyse(store, *chess, reply)
    assert story_of(store, *chess, comment, reply)


@pytest.mark.parametrize("seed", range(3))
def test_chain_of_replies_follows_its_head_however_it_arrives(store, ferry, seed):
    chance = random.Random(seed)
    chain = [post("Goodness", links=(ferry[0].url,), external_id="0")]
    chain += [
        post("Quite so", external_id=str(n), reply_to=str(n - 1), hours=chance.randrange(9))
        for n in range(1, 12)
    ]
    items = chance.sample([*ferry, *chain], 16)
    for start in range(0, 16, 6):
        analyse(store, *items[start : start + 6])
    assert story_of(store, *ferry, *chain)
    assert [reason(store, each) for each in chain[1:]] == [("reply", up.id) for up in chain[:-1]]


def test_posts_that_reply_only_to_each_other_or_themselves_stay_unlinked(store, ferry):
    replies = {"1": "2", "2": "1", "3": "3"}
    ring = [post("Quite so", external_id=id, reply_to=to) for id, to in replies.items()]
    analyse(store, *ferry, *ring)
    assert story_of(store, *ring) is None


@pytest.mark.parametrize("size", [2, 3, 4, 7])
@pytest.mark.parametrize("step", [1, -1])
def test_ring_of_replies_about_different_stories_comes_to_rest(store, ferry, chess, size, step):
    ring = [
        post(
            (FERRY_COMMENT, CHESS_COMMENT)[n % 2],
            external_id=str(n),
            reply_to=str((n + step) % size),
        )
        for n in range(size)
    ]
    with running(store) as feed:
        feed(*ferry, *chess, *ring)
    assert story_of(store, *ring)


def test_row_number_means_a_post_of_the_same_file_only(store, ferry):
    link = (ferry[0].url,)
    parents = [post("See", links=link, external_id=id, source="a.csv") for id in ("7", "90210555")]
    by_row = post("Indeed", reply_to="7", source="b.csv")
    by_id = post("Quite so", reply_to="90210555", source="b.csv")
    analyse(store, *ferry, *parents, by_row, by_id)
    assert reason(store, by_row) is None
    assert reason(store, by_id) == ("reply", parents[1].id)


@pytest.mark.parametrize("posts_first", [False, True])
def test_undated_post_joins_a_story_of_any_time_but_a_dated_one_does_not(store, ferry, posts_first):
    posts = undated, months_later = post(FERRY_COMMENT, hours=None), post(FERRY_COMMENT, hours=2000)
    for batch in (posts, ferry) if posts_first else (ferry, posts):
        analyse(store, *batch)
    assert story_of(store, *ferry, undated)
    assert story_of(store, months_later) is None


def test_undated_post_finds_an_old_story_without_the_whole_archive(
    store, monkeypatch, ferry, chess
):
    recent, remark = reports("bakery", hours=2000), post(FERRY_COMMENT, hours=None)
    analyse(store, *ferry, *chess, *recent)
    monkeypatch.setattr(weavers, "_RECENT_ARTICLES", len(recent))
    read, members = [], store.members
    monkeypatch.setattr(store, "members", lambda id, *rest: read.append(id) or members(id, *rest))
    analyse(store, remark)
    assert set(read) == {story_of(store, *ferry, remark), story_of(store, *recent)}


def test_post_that_came_first_becomes_a_share_once_its_headline_is_known(store, ferry):
    echo = post(ferry[0].title)
    analyse(store, echo)
    analyse(store, *ferry)
    assert (stored(store, echo).share, stored(store, echo).sentiment) == ("echo", None)
    assert store.story(story_of(store, echo)).reaction.shares == 1


def test_post_already_in_a_story_becomes_a_share_once_the_article_it_links_is_known(store, ferry):
    headline, url = (
        "Terrible night aboard Marigold ferry aground off Skarvik",
        "https://a.example/1",
    )
    echo = post(f"{headline} {url}")
    analyse(store, *ferry, echo)
    assert stored(store, echo).sentiment
    late = article(headline, url=url, hours=5)
    analyse(store, late)
    assert story_of(store, *ferry, late, echo)
    assert (stored(store, echo).share, stored(store, echo).sentiment) == ("echo", None)


def test_posts_never_change_where_an_article_goes(store, other_store, ferry, chess):
    bridges = [
        post(f"{FERRY_COMMENT}. {CHESS_COMMENT} {n}", links=(ferry[0].url, chess[0].url)[: n % 3])
        for n in range(30)
    ]
    for desk, posts in ((store, bridges), (other_store, [])):
        with running(desk) as feed:
            feed(*ferry[:2], *chess[:2], *posts)
            feed(*ferry[2:], *chess[2:], *reports("bakery"))
    assert placements(other_store).items() <= placements(store).items()
    assert groups(store) == groups(other_store)
