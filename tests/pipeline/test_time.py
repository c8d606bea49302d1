from datetime import UTC, datetime

import pytest

from newsloom.records import Moment
from newsloom.settings import Settings
from newsloom.stories import window
from newsloom.stories.learned.method import LearnedMethod
from newsloom.stories.method import Twins
from tests.desk import analyse, article, grouped, groups, placements, post, running, story_of
from tests.news import EVENTS, FERRY_COMMENT, reports, wire_report

YEARS_AGO = -8 * 365 * 24


def stories_by_item(store):
    return {item: placement and placement.story for item, placement in placements(store).items()}


def test_archive_imported_into_a_running_desk_clusters_as_it_would_alone(store, other_store, ferry):
    events = [reports(event, hours=YEARS_AGO) for event in EVENTS]
    archive = [each for event in events for each in event]
    archive.append(post(FERRY_COMMENT, hours=YEARS_AGO + 5))
    analyse(other_store, *archive)
    with running(store) as feed:
        feed(*ferry[:2])
        feed(*reversed(archive), backlog=True)
        feed(*ferry[2:])
    assert stories_by_item(other_store).items() <= stories_by_item(store).items()
    assert groups(store) == grouped(ferry, *events)
    assert store.stories("heat", 1)[0].id == story_of(store, *ferry)


@pytest.mark.parametrize("year", [1900, 1970, 2099, 9998])
def test_one_wrong_date_ages_no_other_story(store, ferry, year):
    misdated = article(
        "Parish fete raises funds", published=Moment(datetime(year, 1, 1, tzinfo=UTC))
    )
    with running(store) as feed:
        feed(*ferry[:2])
        feed(misdated)
        feed(*ferry[2:])
    assert groups(store) == grouped(ferry, [misdated])


def test_story_that_memory_has_let_go_is_loaded_for_a_late_article(store, monkeypatch, ferry):
    monkeypatch.setattr(window, "_PATIENCE", 1)
    later = reports("chess", hours=2000)
    with running(store) as feed:
        for batch in (ferry[:3], later[:2], later[2:], ferry[3:]):
            feed(*batch)
    assert groups(store) == grouped(ferry, later)


@pytest.mark.parametrize("method", ["learned", "tfidf"])
def test_restart_between_batches_gives_the_same_stories(store, other_store, method):
    settings = Settings().with_method(method)
    original, copy = wire_report("Agency", hours=1), wire_report("Island Times", hours=5)
    items = [original, copy, *(each for event in EVENTS for each in reports(event))]
    items.sort(key=lambda item: item.time)
    analyse(other_store, *items, settings=settings)
    for start in range(0, len(items), 3):
        analyse(store, *items[start : start + 3], settings=settings)
    assert stories_by_item(store) == stories_by_item(other_store)
    assert store.copies(story_of(store, original)) == {copy.id: original.id}


def test_stories_that_converge_are_merged_and_the_smaller_ones_id_redirects(
    store, monkeypatch, ferry, chess
):
    comment = post("Look", links=(chess[0].url,))
    analyse(store, *ferry[:3], chess[0], comment)
    larger, smaller = story_of(store, ferry[0]), story_of(store, chess[0])
    twins = iter([smaller])

    def review(_, story, apart):
        twin = next(twins, None)
        return twin and Twins((story, twin), 1.0, {}), []

    monkeypatch.setattr(LearnedMethod, "review", review)
    analyse(store, ferry[3])
    assert story_of(store, *ferry, chess[0], comment) == larger
    assert store.story(smaller) == store.story(larger)
    assert [(story.articles, story.posts) for story in store.all_stories()] == [(5, 1)]
