from datetime import UTC, datetime

import pytest

from newsloom.moods.model import train
from newsloom.moods.storage import save_model
from newsloom.pipeline.moods import DeskMoods
from newsloom.records import Sentiment
from newsloom.settings import MoodSettings, Settings
from newsloom.store import Shelf
from newsloom.store.shelves import appraisals, mood_progress
from tests.desk import analyse, article, post, story_of
from tests.moods.corpora import examples, marked

NOW = datetime(2025, 1, 1, tzinfo=UTC)
ANGRY = [text for text, label in examples(600, seed=9, leaning=0.9) if label == "anger"][:30]


def mood_model_parts(store):
    return Shelf(store, "mood-models", bytes)


def posts_of(texts, first=0, **fields):
    return [post(text, author=f"a{n}", **fields) for n, text in enumerate(texts, first)]


def remarks(texts, **fields):
    return [(each, each.text) for each in posts_of(texts, **fields)]


@pytest.fixture
def learned(store):
    store.add(posts_of(marked(2000)))
    assert DeskMoods(store, Settings()).update(NOW)
    return store


def test_desk_says_how_far_it_is_until_it_has_enough_labelled_posts(store):
    store.add(posts_of([*marked(300), *(text for text, _ in examples(900, seed=1))]))
    moods = DeskMoods(store, Settings())
    moods.update(NOW)
    progress = mood_progress(store).get("en")
    assert 0 < progress.labelled < progress.needed
    assert (progress.parts, moods.of(remarks(ANGRY), "en")) == ((), {})


def test_learned_model_outlives_the_process_and_keeps_to_its_language(learned):
    restarted = DeskMoods(learned, Settings())
    assert not restarted.update(NOW)
    assert restarted.of(remarks(ANGRY), "en")["anger"] >= 25
    assert restarted.of(remarks(ANGRY, lang="de"), "de") == {}


def test_desk_learns_again_at_the_number_of_posts_that_it_gave_and_keeps_one_model(learned):
    before = mood_progress(learned).get("en")
    *almost, last = posts_of(marked(before.next_try - 2000, seed=2), first=2000)
    learned.add(almost)
    assert not DeskMoods(learned, Settings()).update(NOW)
    learned.add([last])
    assert DeskMoods(learned, Settings()).update(NOW)
    after = mood_progress(learned).get("en")
    assert after.labelled > before.labelled
    assert set(mood_model_parts(learned).last()) == set(after.parts) != set(before.parts)


def test_damaged_model_is_learned_again(learned):
    mood_model_parts(learned).put(mood_progress(learned).get("en").parts[0], b"torn")
    assert DeskMoods(learned, Settings()).of(remarks(ANGRY), "en") == {}
    assert DeskMoods(learned, Settings()).update(NOW)


def test_neutral_posts_few_authors_and_one_loud_author_give_no_moods(learned):
    moods, neutral = DeskMoods(learned, Settings()), Sentiment("neutral", {"neutral": 1.0})
    assert moods.of(remarks(ANGRY, sentiment=neutral), "en") == {}
    assert moods.of(remarks(ANGRY[:9]), "en") == {}
    assert moods.of([(post(text, author="loud"), text) for text in ANGRY], "en") == {}


def test_named_folder_gives_a_story_its_moods_and_an_own_marker_goes_first(store, tmp_path):
    texts, labels = zip(*examples(300), strict=True)
    save_model(train(texts, labels), tmp_path / "moods")
    news = article("Ferry runs aground off Kestwick", url="https://post.example/ferry")
    grief = posts_of([f"So awful, {text} 😢" for text in ANGRY[:12]], links=(news.url,))
    settings = Settings(moods=MoodSettings(models={"en": tmp_path / "moods"}))
    analyse(store, news, *grief, settings=settings)
    assert appraisals(store).get(story_of(store, news)).moods == {"sadness": 12}
