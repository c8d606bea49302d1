import random
from datetime import UTC, datetime, timedelta

import pytest
from scipy.stats import binomtest

from newsloom.aggregate.coverage import Coverage
from newsloom.aggregate.facets import reaction_by_facet
from newsloom.aggregate.timeline import Timeline
from newsloom.aggregate.typical import typical_posts
from newsloom.records import Moment, Reaction, Sentiment
from tests.desk import SEEN, START, article, at, post


def said(tone, author, text="Words", sure=0.9, **fields):
    return post(text, author=author, sentiment=Sentiment(tone, {tone: sure}), **fields)


def periods(articles, posts=()):
    timeline = Timeline()
    for each in articles:
        timeline.add(each)
    return timeline.periods(posts)


def test_interval_is_wilsons_rounded_outwards():
    chance = random.Random(1)
    for _ in range(50):
        reaction = Reaction(chance.randrange(40), chance.randrange(10, 400), chance.randrange(40))
        exact = binomtest(reaction.positive, reaction.sample).proportion_ci(method="wilson")
        low, high = reaction.intervals["positive"]
        assert (low + 0.5, high - 0.5) == pytest.approx((100 * exact[0], 100 * exact[1]), abs=0.51)


def test_tiny_sample_has_no_interval_and_is_not_divided():
    assert (Reaction(4, 0, 4).intervals, Reaction(4, 0, 4).division) == (None, 0)


def test_two_large_camps_are_more_divided_than_two_small_ones_or_one():
    assert Reaction(50, 0, 50).division > Reaction(5, 0, 5).division > Reaction(95, 0, 5).division


def test_flooding_account_and_reposts_do_not_swing_a_group():
    posts = [said("positive", f"fan{n}", platform="Mastodon") for n in range(3)]
    posts += [said("negative", "troll", f"No {n}", platform="mastodon") for n in range(500)]
    posts += [post("RT", author=f"r{n}", platform="mastodon", share="repost") for n in range(9)]
    assert reaction_by_facet(posts)["platform"] == {"mastodon": Reaction(3, 0, 1, shares=9)}


def test_only_attributes_that_the_source_gave_are_facets_and_small_groups_are_left_out():
    posts = [said("positive", f"a{n}", attributes={"age_band": "25-34"}) for n in range(3)]
    posts += [said("negative", "Mary", attributes={"age_band": "65+"}, place="Kestwick")]
    assert reaction_by_facet(posts) == {
        "language": {"en": Reaction(3, 0, 1)},
        "age_band": {"25-34": Reaction(3)},
    }


def test_language_without_a_model_shows_as_not_scored():
    posts = [post("Schade", author=f"a{n}", lang="de") for n in range(3)]
    assert reaction_by_facet(posts) == {"language": {"de": Reaction(unscored=3)}}


def test_periods_are_contiguous_few_and_hold_every_item():
    chance = random.Random(2)
    for reach in (0, 1, 30, 500, 20_000):
        articles = [article("A", hours=-chance.uniform(0, reach)) for _ in range(20)]
        posts = [said("negative", f"a{n}", published=a.published) for n, a in enumerate(articles)]
        found = periods(articles, posts)
        assert 1 <= len(found) <= 24
        assert [p.start for p in found[1:]] == [p.end for p in found[:-1]]
        for period in found:
            inside = sum(period.start <= each.time < period.end for each in articles)
            assert (period.articles, period.posts, period.reaction.negative) == (inside,) * 3


def test_dates_that_name_only_a_day_are_not_drawn_as_midnight():
    day = Moment(datetime(2024, 5, 6, tzinfo=UTC), "day")
    (period,) = periods([article("A", published=day), article("B", hours=3)])
    assert (period.end - period.start, period.articles) == (timedelta(days=1), 2)


def test_undated_imports_and_a_post_years_later_are_left_off_the_timeline():
    articles = [article("A"), article("B", hours=None, imported=True)]
    (period,) = periods(articles, [said("positive", "late", hours=5000)])
    assert (period.start, period.articles, period.posts) == (START, 1, 0)


def test_typical_posts_share_their_camps_words_and_come_from_different_people():
    odd = said("negative", "a", "Bananas everywhere", 0.99)
    usual = [said("negative", f"b{n}", f"Closing the bridge hurts shop{n}") for n in range(7)]
    flood = [said("negative", "c", f"Closing the bridge hurts {n}", 0.95) for n in range(9)]
    chosen = set(typical_posts([odd, *usual, *flood])["negative"])
    assert len(chosen) == 3
    assert odd.id not in chosen
    assert len(chosen & {each.id for each in flood}) <= 1


def test_publisher_joins_with_its_earliest_article_unless_one_is_undated():
    coverage = Coverage()
    for publisher, hours in [("Post", 5), ("post", 2), ("Wire", 1), ("Wire", None)]:
        coverage.add(article("A", publisher=publisher, hours=hours, imported=True))
    assert (coverage.joined, coverage.collected) == ({"Post": at(2)}, None)
    coverage.add(article("B"))
    assert coverage.collected == SEEN


def test_group_in_which_one_author_is_scored_does_not_show_that_authors_tone():
    posts = [post("Schade", author=f"a{n}", lang="de", place="Kestwick") for n in range(3)]
    assert "place" not in reaction_by_facet([*posts, said("negative", "Mary", place="Kestwick")])
