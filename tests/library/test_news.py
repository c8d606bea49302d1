import gc
import subprocess
import sys
import tempfile
from datetime import UTC, date, datetime

import numpy as np
import polars as pl
import pytest

from newsloom import News, NewsloomError
from newsloom.settings import Settings
from tests.news import FERRY_COMMENT, reports

# It needs no encoder, which makes these tests quick.
BY_WORDS = Settings(stories={"method": "tfidf"})
ROWS = [
    {"Headline": each.title, "outlet": each.publisher, "url": each.url, "date": each.time}
    for each in (*reports("ferry"), *reports("chess", hours=6)[:3])
]


@pytest.fixture(scope="module")
def woven():
    news = News(settings=BY_WORDS)
    news.add_posts([{"text": "What a disgrace", "link": ROWS[0]["url"], "author": "ann"}])
    news.add_articles(ROWS)
    news.add_posts([FERRY_COMMENT, "Made pancakes and burnt them"])
    return news


@pytest.fixture
def news():
    return News(settings=BY_WORDS)


def test_stories_come_largest_first_with_all_that_the_desk_shows(woven):
    ferry, chess = woven.stories()
    assert (ferry.articles, chess.articles) == (4, 3)
    assert "Marigold" in ferry.headline
    assert "Tarnholm chess championship" in chess.phrases
    assert "Ilka Dovrany" in [entity.name for entity in chess.entities]
    assert ferry.first_report.publishers == ("Harbour Post",)
    assert [each.title for each in woven.articles(ferry)] == [row["Headline"] for row in ROWS[:4]]


def test_posts_are_linked_and_scored_whether_they_came_before_or_after(woven):
    ferry = woven.stories()[0]
    assert {post.placement.rule for post in woven.posts(ferry.id)} == {"link", "text"}
    assert (ferry.reaction.positive, ferry.reaction.negative) == (1, 1)
    assert [post.external_id for post in woven.posts() if post.story is None] == ["1"]


def test_frames_have_times_join_on_the_story_and_can_be_saved(woven, tmp_path):
    stories, articles, posts = map(woven.frame, ["stories", "articles", "posts"])
    assert articles["published"].to_list() == [row["date"] for row in ROWS]
    assert articles.join(stories, left_on="story", right_on="id").height == 7
    assert stories.filter(pl.col("percent_negative") > 50).is_empty()
    assert posts["sentiment"].null_count() < posts.height
    for frame in (stories, articles, posts):
        frame.write_parquet(tmp_path / "saved.parquet")
        assert pl.read_parquet(tmp_path / "saved.parquet").equals(frame)


def test_file_and_frame_of_the_same_rows_are_the_same_articles(woven, tmp_path):
    pl.DataFrame(ROWS).write_csv(tmp_path / "news.csv")
    for table in (pl.DataFrame(ROWS), tmp_path / "news.csv", iter(ROWS)):
        added = woven.add_articles(table)
        assert (added.new, added.known) == (0, len(ROWS))


def test_strings_are_headlines_or_texts_and_missing_ones_are_a_warning(news):
    text = "The council met on Monday.\nIt approved a bridge."
    with pytest.warns(UserWarning, match="Rows left out: 2.\n  row 1: .* no title") as caught:
        news.add_articles(["Bridge approved", None, float("nan"), text])
    found = [(each.external_id, each.title, each.text) for each in news.articles()]
    assert sorted(found) == [("0", "Bridge approved", ""), ("3", "", text)]
    assert caught[0].filename == __file__


def test_links_may_be_an_array_as_in_a_pandas_frame(news):
    links = ("https://a.example/1", "https://b.example/2")
    news.add_posts([{"text": "Both", "links": np.array(links)}, {"links": {links[0]}}])
    assert {post.links for post in news.posts()} == {links, links[:1]}


def test_guessed_code_page_is_a_warning(news, tmp_path):
    (file := tmp_path / "a.csv").write_text("title\nLe café a été fermé à Noël\n", "cp1252")
    with pytest.warns(UserWarning, match='read as Windows-1252.* encoding="utf-8"'):
        news.add_articles(file)


def test_columns_without_values_have_their_types(news):
    assert news.frame("stories").filter(pl.col("articles") > 3, pl.col("dated")).is_empty()
    assert news.frame("posts").filter(pl.col("score") > 0.5).is_empty()


def test_desk_in_a_home_is_there_again_with_its_dates_as_exact_as_they_were(tmp_path):
    rows = [{"msg": "Bridge approved", "date": date(2024, 5, 6)}]
    News(home=tmp_path, settings=BY_WORDS).add_articles(rows, columns={"title": "msg"})
    (found,) = News(home=tmp_path).articles()
    assert (found.time, found.published.precision) == (datetime(2024, 5, 6, tzinfo=UTC), "day")


def test_without_a_home_no_real_desk_is_touched_and_nothing_is_left(tmp_path, monkeypatch):
    monkeypatch.setenv("NEWSLOOM_STORE", "not a store that could be opened")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    news = News()
    assert news.frame("stories").is_empty()
    assert any(tmp_path.iterdir())
    del news
    gc.collect()
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        ([{"msg": "Hello"}], {}, 'no title or text column .* Pass columns={"text": "msg"}'),
        ([{"title": "Hello", "date": "01/02/2024"}], {}, 'row 0: .* Pass date_order="dmy"'),
        (["Hello"], {"date_order": "DMY"}, 'date_order must be "dmy" or "mdy"'),
        (["Hello"], {"timezone": "Mars"}, 'timezone="Europe/Berlin"'),
        ({"title": "Hello"}, {}, "dict is not a table"),
        ([("Hello", 1)], {}, "Row 0 is of the type tuple"),
        ([], {}, "no rows"),
        ("gone.csv", {}, "gone.csv"),
    ],
)
def test_bad_table_is_refused_in_the_terms_of_python(news, table, options, message):
    with pytest.raises(NewsloomError, match=message):
        news.add_articles(table, **options)
    assert news.articles() == []


def test_unknown_story_or_frame_is_refused(woven):
    with pytest.raises(NewsloomError, match="no story 'abc'"):
        woven.articles("abc")
    with pytest.raises(NewsloomError, match="stories, articles or posts"):
        woven.frame("story")


def test_importing_the_package_loads_no_library():
    check = "import sys, newsloom; assert not {'numpy', 'pydantic'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
