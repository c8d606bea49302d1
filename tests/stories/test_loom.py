from datetime import UTC, datetime
from importlib.resources import files

import pytest

from newsloom.stories import Loom, score_stories
from newsloom.tables import read_items
from tests.desk import article, post

FIRE = [
    (0, "Wildfire breaks out in the Corvane hills, villages evacuated"),
    (3, "Hundreds flee as Corvane wildfire spreads towards Ashby"),
    (9, "Corvane hills fire: 600 firefighters battle the flames"),
    (26, "Corvane wildfire destroys 40 homes in Ashby overnight"),
    (33, "Water bombers join the fight against the Corvane wildfire"),
    (50, "Rain helps crews contain Corvane hills wildfire"),
    (60, "Ashby villagers return home after Corvane wildfire"),
]
LOOK_ALIKES = {
    "earthquakes": (
        [
            "Magnitude 6.4 earthquake strikes central Chile, two dead",
            "Two killed as strong quake shakes Chile near Santiago",
            "Chile earthquake: buildings damaged in Santiago",
        ],
        [
            "Magnitude 5.8 earthquake strikes northern Japan, no tsunami",
            "Strong quake shakes Hokkaido in northern Japan",
            "Japan earthquake halts Hokkaido bullet trains",
        ],
    ),
    "arrests": (
        [
            "Mayor Dolan Reeve arrested on bribery charges",
            "Police arrest mayor Reeve in bribery inquiry",
            "Reeve held over alleged bribes from builders",
        ],
        [
            "Footballer Ansel Okoro arrested on assault charges",
            "Police arrest striker Okoro after nightclub assault",
            "Okoro held over nightclub fight",
        ],
    ),
}
LANGUAGES = {
    "de": (
        "Hochwasser in Passau: Donau überflutet die Altstadt",
        "Passauer Altstadt nach Hochwasser der Donau überflutet",
        "Lokführer streiken ab Montag im Fernverkehr",
    ),
    "es": (
        "Un incendio arrasa los bosques de Tenerife",
        "Los incendios arrasan el bosque en Tenerife",
        "El banco central sube los tipos de interés",
    ),
    "fr": (
        "Les agriculteurs bloquent les autoroutes autour de Toulouse",
        "Toulouse : une autoroute bloquée par des agriculteurs",
        "Le festival dévoile sa sélection de films",
    ),
    "ru": (
        "На Камчатке произошло сильное землетрясение",
        "Камчатка: жители рассказали о сильном землетрясении",
        "Центробанк повысил ключевую ставку",
    ),
}


def woven(articles, batch):
    loom, ordered = Loom(), sorted(articles, key=lambda each: each.time)
    for start in range(0, len(ordered), batch):
        loom.add(ordered[start : start + batch])
    return loom


def titles_by_story(articles, batch=200):
    loom = woven(articles, batch)
    return sorted(sorted(each.title for each in story) for story in loom.stories().values())


live_and_imported = pytest.mark.parametrize("batch", [1, 200], ids=["one by one", "at once"])


@live_and_imported
def test_event_that_runs_for_three_days_stays_one_story(batch):
    assert len(titles_by_story([article(title, hours=hours) for hours, title in FIRE], batch)) == 1


@live_and_imported
@pytest.mark.parametrize("events", LOOK_ALIKES.values(), ids=LOOK_ALIKES)
def test_look_alike_events_on_one_day_stay_two_stories(events, batch):
    articles = [article(t, hours=hour) for event in events for hour, t in enumerate(event)]
    assert titles_by_story(articles, batch) == sorted(map(sorted, events))


def test_same_headline_a_month_later_is_another_story():
    assert len(titles_by_story([article(FIRE[0][1]), article(FIRE[0][1], hours=720)])) == 2


@pytest.mark.parametrize("lang", LANGUAGES)
def test_other_languages_are_detected_and_woven_from_lemmas(lang):
    loom = Loom()
    loom.add(article(title, hours=n, lang=None) for n, title in enumerate(LANGUAGES[lang]))
    pair, single = loom.stories().values()
    assert [each.title for each in (*pair, *single)] == list(LANGUAGES[lang])
    assert pair[1].lang == lang
    assert "meaning" not in pair[1].placement.evidence


def test_full_text_is_woven_with_the_headlines_of_its_event():
    body = " ".join(f"{title}." for _, title in FIRE * 3)
    reports = [article(title, hours=hours) for hours, title in FIRE[1:3]]
    assert len(titles_by_story([article(FIRE[0][1], body), *reports])) == 1


def test_stories_do_not_cross_languages():
    title = "Tesla Model 3 Berlin"
    assert len(titles_by_story([article(title), article(title, hours=1, lang="de")])) == 2


def test_article_without_a_word_founds_a_story_of_its_own():
    assert titles_by_story([article("?!"), article("...")]) == [["..."], ["?!"]]


def test_posts_link_by_their_words_and_leave_the_story_as_it_was():
    loom = Loom()
    loom.add(article(title, hours=hours) for hours, title in FIRE)
    before = loom.stories()
    about, unrelated, late = loom.link(
        [
            post("Can see the smoke of the #CorvaneWildfire from Ashby", hours=20),
            post("Made pancakes and burnt them", hours=20),
            post("Can see the smoke of the #CorvaneWildfire from Ashby", hours=2000),
        ]
    )
    assert (about.story, about.rule) == (*before, "text")
    assert unrelated is late is None
    assert loom.stories() == before


@live_and_imported
def test_sample_of_mixed_headlines_teasers_and_full_texts_is_woven_well(batch):
    path = files("newsloom") / "sample/articles.jsonl"
    rows = list(read_items(path, first_seen=datetime.now(UTC), also=["story"]))
    loom = woven([row.item for row in rows], batch)
    found = {each.id: story for story, members in loom.stories().items() for each in members}
    scores = score_stories([r.extra["story"] for r in rows], [found[r.item.id] for r in rows])
    assert scores.pairwise.precision > 0.98
    assert scores.pairwise.f1 > 0.85
