import random
from collections import Counter

import pytest

from newsloom.newsroom import Rule, WatchlistError, Watchlists
from newsloom.newsroom.rules import Candidate
from newsloom.newsroom.swings import latest_swing
from newsloom.records import Entity, Period, Reaction


@pytest.mark.parametrize(
    ("rule", "matches"),
    [
        (Rule(words=("STRIKE",)), True),
        (Rule(words=("chess", "rail strikes")), True),
        (Rule(words=("rai",)), False),
        (Rule(words=("port pay",)), False),
        (Rule(words=("pay deal",)), True),
        (Rule(entities=("dovrany",)), True),
        (Rule(entities=("strike",)), False),
        (Rule(words=("strike",), publishers=3), True),
        (Rule(words=("strike",), publishers=4), False),
        (Rule(words=("strike",), swing=10), False),
    ],
    ids=str,
)
def test_every_condition_must_hold_and_words_match_whole_in_any_form(story_with, rule, matches):
    story = story_with(
        headline="Rail strikes close the port",
        phrases=("pay deal",),
        entities=(Entity("Ilka Dovrany", "PER", 2),),
        independent_publishers=3,
    )
    assert bool(rule.reasons(Candidate(story))) == matches


@pytest.mark.parametrize(
    ("headline", "reasons"),
    [
        ("Tell us who shut the port", []),
        ("U.S. questions WHO's figures", ["Words: WHO, US"]),
    ],
)
def test_acronym_does_not_match_the_common_word_that_it_spells(story_with, headline, reasons):
    assert Rule(words=("WHO", "US")).reasons(Candidate(story_with(headline=headline))) == reasons


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({}, "no condition"),
        ({"words": ("*",)}, "no letter"),
        ({"words": ("a" * 81,)}, "80 characters"),
        ({"entities": ("a",) * 51}, "at most 50 entities"),
        ({"publishers": 0}, "from 1 to"),
        ({"swing": 101}, "from 5 to 100"),
    ],
)
def test_bad_rule_is_refused(fields, message):
    with pytest.raises(WatchlistError, match=message):
        Rule(**fields)


def test_renaming_keeps_the_start_and_a_new_rule_moves_it(store, news):
    watchlists, rule = Watchlists(store), Rule(publishers=3)
    added = watchlists.add("Big", rule, "ida", news.now)
    with pytest.raises(WatchlistError, match="another name"):
        watchlists.add("big", rule, "bo", news.now)
    assert watchlists.change(added.id, "Large", rule, news.wait(hours=1)).since == added.since
    assert watchlists.change(added.id, "Large", Rule(publishers=4), news.now).since == news.now
    watchlists.remove(added.id)
    assert watchlists.get(added.id) is None


def test_preview_gives_the_matches_with_their_reasons(store, news):
    ferry, _ = news.report("ferry", imported=True), news.report("chess")
    preview = Watchlists(store).preview(Rule(words=("ferries", "bus")))
    assert preview.examined == 2
    assert [(m.story, m.reasons) for m in preview.matches] == [(ferry, ("Words: ferries",))]


@pytest.mark.parametrize(("later", "least", "most"), [((1, 1, 1), 0, 6), ((1, 1, 5), 280, 300)])
def test_swing_is_found_in_a_real_change_and_seldom_in_noise(news, later, least, most):
    rng = random.Random(1)

    def period(weights):
        tones = Counter(rng.choices(["positive", "neutral", "negative"], weights, k=40))
        return Period(news.now, news.now, 0, 40, Reaction(**tones))

    timelines = ([period(w) for w in [(1, 1, 1)] * 6 + [later] * 2] for _ in range(300))
    assert least <= sum(latest_swing(timeline) is not None for timeline in timelines) <= most
