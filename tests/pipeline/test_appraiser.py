import pytest

from newsloom.aggregate.stances import MOST_PUBLISHERS
from newsloom.export import story_row
from newsloom.pipeline.appraiser import Appraiser, appraised_up_to
from newsloom.pipeline.moods import DeskMoods
from newsloom.records import Appraisal, Sentiment
from newsloom.settings import Settings
from newsloom.store.shelves import appraisals
from tests.desk import analyse, article, post, story_of
from tests.store.steps import save

URL = "https://post0.example/vote"
REPORT = (
    "Anna Smith was elected mayor of Kestwick on Sunday, defeating Peter Jones by {n} votes. "
    "Smith takes office in June, and Jones said that he would leave the council."
)


def reports(count):
    return [
        article(
            f"Anna Smith elected mayor of Kestwick as Peter Jones loses by {n}",
            REPORT.format(n=n) + " ".join(f"ward{n}x{word}" for word in range(60)),
            publisher=f"Post {n}",
            url=f"https://post{n}.example/vote",
        )
        for n in range(count)
    ]


def remarks(text, authors):
    return [post(text, author=author, links=(URL,), external_id=str(n)) for n, author in authors]


def stances(store, item):
    return {each.entity: each for each in appraisals(store).get(story_of(store, item)).stances}


def test_one_post_is_for_one_person_and_against_the_other(store):
    news = reports(3)
    fans = remarks("Glad that Smith beat that crook Jones", [(n, f"fan{n}") for n in range(12)])
    flood = remarks("Smith is a disgrace", [(100 + n, "troll") for n in range(40)])
    analyse(store, *news, *fans, *flood)
    found = stances(store, news[0])
    smith, jones = found["Anna Smith"], found["Peter Jones"]
    assert (smith.posts.positive, smith.posts.negative, jones.posts.negative) == (12, 1, 12)
    assert smith.press.sample == jones.press.sample == 3
    exported = story_row(store, store.story(story_of(store, news[0])))["stances"]
    assert {row["entity"]: row["posts"]["sample"] for row in exported}["Peter Jones"] == 12


def test_story_of_one_report_is_not_appraised(store):
    (news,) = reports(1)
    analyse(store, news)
    assert appraisals(store).get(story_of(store, news)) is None


class Counting:
    def __init__(self):
        self.asked = 0

    def languages(self):
        return ["en"]

    def score(self, lang, passages):
        self.asked += len(passages)
        return [Sentiment("neutral", {"neutral": 1.0}) for _ in passages]


@pytest.fixture
def counting(monkeypatch):
    scorer = Counting()
    monkeypatch.setattr("newsloom.pipeline.runner.open_scorer", lambda settings: scorer)
    return scorer


def test_press_is_read_from_a_bounded_sample(store, counting):
    news = reports(30)
    analyse(store, *news)
    assert stances(store, news[0])["Anna Smith"].press.sample == MOST_PUBLISHERS
    assert counting.asked <= 3 * MOST_PUBLISHERS


def test_while_items_wait_only_stories_that_have_settled_are_appraised(store, monkeypatch):
    monkeypatch.setattr("newsloom.pipeline.pace._REST", 10**9)
    save(store, "s")
    store.add([article("Waiting")])
    step = Appraiser(store, Counting(), DeskMoods(store, Settings())).step
    assert (step(), appraised_up_to(store)) == (False, 0)
    monkeypatch.setattr("newsloom.pipeline.appraiser._SECONDS_TO_SETTLE", 0)
    assert (step(), appraised_up_to(store)) == (True, 1)


def test_story_that_has_become_too_small_loses_its_appraisal(store):
    save(store, "s")
    appraisals(store).put("s", Appraisal())
    Appraiser(store, Counting(), DeskMoods(store, Settings())).step()
    assert appraisals(store).get("s") is None
