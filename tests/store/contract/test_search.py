import random
from datetime import timedelta

import pytest

from newsloom.store import ItemFilter, Update
from newsloom.store.sqlite import search
from newsloom.store.terms import facet
from tests.desk import START, article, post
from tests.store.steps import ids, naming, save


@pytest.mark.parametrize(
    "words", ["bridges opening", "CAFE", "café", "мост", "covid-19", '"bridge"', "-bridge", "the"]
)
def test_case_accents_endings_and_signs_are_ignored(store, words):
    report = article("The bridge opens", "A Café by the Мост, after Covid-19")
    store.add([report, article("Ferry")])
    assert store.search("article", words, 10) == [report.id]


def test_text_cannot_pass_for_a_publisher(store):
    store.add([article("Forged", facet("publisher", "Post"))])
    assert store.search("article", "", 10, where=ItemFilter(publisher="Post")) == []


def test_language_is_that_which_analysis_found(store):
    comment = post("Hallo", platform="Mastodon")
    store.add([comment])
    store.advance("sketch", [Update(comment.id, {"lang": "de"}, None)])
    assert store.search("post", "hallo", 9, where=ItemFilter(lang="en")) == []
    where = ItemFilter(lang="DE", platform="mastodon")
    assert store.search("post", "hallo", 9, where=where) == [comment.id]


def test_any_words_and_filters_find_what_reading_every_article_would(store, monkeypatch):
    # Small enough for each way of finding an entity's items to be taken.
    monkeypatch.setattr(search, "_FIRST_MATCHES", 12)
    monkeypatch.setattr(search, "_FEW_ITEMS", 20)
    size = 150
    choose = random.Random(size)
    hours = [-600_000, -40_000, -300, -17, -0.5, 0, 0.25, 1, 16, 300]
    articles = [
        article(
            " ".join([f"n{number}", *choose.sample(["ferry", "chess", "bread"], 2)]),
            hours=choose.choice(hours),
            publisher=choose.choice(["Post", "Daily Post", None]),
            lang=choose.choice(["en", "de"]),
        )
        for number in range(size)
    ]
    store.add(articles)
    named = {"Skarvik": articles[15:-10], "Oslo": articles[:15], "Bergen": articles[-10:]}
    for name, members in named.items():
        save(store, name, *members, entities=naming(name))
    times = [None] * 8 + [START + timedelta(hours=each) for each in hours]
    found = 0
    for _ in range(200):
        words = choose.sample(["ferry", "chess"], choose.randrange(3))
        where = ItemFilter(
            since=choose.choice(times),
            until=choose.choice(times),
            publisher=choose.choice([None, None, "POST"]),
            lang=choose.choice([None, "de"]),
            entity=choose.choice([None, None, "skarvik", "oslo", "bergen", "nowhere"]),
        )
        among = named.get(where.entity.title(), []) if where.entity else articles
        expected = [
            each
            for each in reversed(among)
            if all(word in each.title for word in words)
            and (where.since is None or where.since <= each.time)
            and (where.until is None or each.time < where.until)
            and (where.publisher is None or each.publisher == "Post")
            and where.lang in (None, each.lang)
        ][1:6]
        assert store.search("article", " ".join(words), 5, 1, where) == ids(*expected), where
        found += bool(expected)
    assert found > 50
