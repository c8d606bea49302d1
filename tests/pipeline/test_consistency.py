"""Whatever is imported, corrected and undone, the stories agree with their items."""

import random
from collections import Counter

import pytest

from tests.desk import analyse, correct, placements, post, undo
from tests.news import CHESS_COMMENT, EVENTS, FERRY_COMMENT, reports, wire_report


def invent_items(chance):
    articles = [each for event in EVENTS for each in reports(event)]
    posts = [
        post(
            chance.choice([FERRY_COMMENT, CHESS_COMMENT, "How awful", articles[0].title, ""]),
            author=f"reader{number}",
            external_id=str(number),
            hours=chance.choice([None, *range(6)]),
            **chance.choice(
                [{}, {"links": (chance.choice(articles).url,)}, {"reply_to": str(number // 2)}]
            ),
        )
        for number in range(20)
    ]
    items = [*articles, *(wire_report(name, hours=2) for name in "ABC"), *posts]
    return chance.sample(items, len(items))


def correct_at_random(store, chance):
    story, target = chance.choices([each.id for each in store.all_stories()], k=2)
    action = chance.choice(["merge", "split", "split", "move", "move", "detach"])
    if action == "merge":
        correct(store, action, story=story, target=target)
    elif members := store.members(story, "post" if action == "detach" else "article"):
        items = chance.choices(members, k=chance.randint(1, 3))
        correct(store, action, items=items, target=target if action == "move" else None)


def assert_consistent(store, ids_ever_shown):
    articles = store.articles(list(store.item_ids("article")))
    posts = store.posts(list(store.item_ids("post")))
    stories = {story.id: story for story in store.all_stories()}
    assert (store.counts().pending, store.counts().failed) == (0, 0)
    assert {each.story for each in articles} == stories.keys()
    assert {each.story for each in posts} <= {None, *stories}
    assert {store.resolve(id) for id in ids_ever_shown} <= stories.keys()
    for story in stories.values():
        own = [each for each in articles if each.story == story.id]
        heard = [each for each in posts if each.story == story.id]
        tones = Counter(each.sentiment.label if each.sentiment else "share" for each in heard)
        assert (story.articles, story.posts) == (len(own), len(heard))
        assert story.copies == sum(each.copy_of is not None for each in own)
        assert set(story.publishers) == {each.publisher for each in own}
        assert (story.started, story.updated) == (own[0].time, own[-1].time)
        reaction = story.reaction
        counted = (reaction.positive, reaction.neutral, reaction.negative, reaction.shares)
        assert counted == tuple(
            tones[tone] for tone in ("positive", "neutral", "negative", "share")
        )
    placed = placements(store)
    for each in posts:
        assert not (each.detached and each.story)
        if each.placement and each.placement.rule in ("link", "reply"):
            assert placed[each.placement.nearest].story == each.story


@pytest.mark.parametrize("seed", range(8))
def test_each_storys_counts_equal_a_recount(store, seed):
    chance = random.Random(seed)
    items, ids_ever_shown = invent_items(chance), set()
    for _ in range(30):
        applied, dice = store.corrections(["applied"]), chance.random()
        if dice < 0.3 or not ids_ever_shown:
            analyse(store, *items[:5], *chance.sample(items, min(2, len(items))))
            items = items[5:]
        elif dice < 0.55 and applied:
            undo(store, chance.choice(applied))
        else:
            correct_at_random(store, chance)
        ids_ever_shown |= {story.id for story in store.all_stories()}
        assert_consistent(store, ids_ever_shown)
