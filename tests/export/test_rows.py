from dataclasses import replace

from newsloom.export import article_row, post_row, story_row
from newsloom.records import FirstReport, Moment, Placement, Reaction, Sentiment
from tests.desk import SEEN, START, article, at, post
from tests.store.steps import place, summary


def test_article_has_its_story_its_reason_and_its_date_as_exact_as_it_was_given():
    placement = Placement("s", "join", 0.9, "other", {"words": 0.5})
    report = article("a", published=Moment(START, "day"), placement=placement, source="a.csv")
    expected = {
        "story": "s",
        "rule": "join",
        "nearest": "other",
        "evidence": {"words": 0.5},
        "published": "2024-05-06",
        "first_seen": "2025-01-01T00:00:00+00:00",
        "collected_from": "a.csv",
    }
    assert expected.items() <= article_row(report).items()


def test_post_has_its_tone_and_its_authors_attributes_or_nothing():
    tone = Sentiment("negative", {"negative": 0.8})
    row = post_row(post("a", sentiment=tone, attributes={"gender": "f"}))
    assert (row["sentiment"], row["probabilities"]) == ("negative", {"negative": 0.8})
    assert (row["gender"], row["age_band"]) == ("f", None)
    bare = post_row(post("b", hours=None))
    assert {bare[name] for name in ("sentiment", "story", "rule", "published")} == {None}


def test_story_starts_and_ends_as_exactly_as_its_articles_are_dated(store):
    place(store, "s", article("a", published=Moment(START, "day")), article("b", hours=None))
    row = story_row(store, replace(summary("s"), updated=SEEN))
    assert (row["started"], row["updated"]) == ("2024-05-06", "2025-01-01T00:00:00+00:00")


def test_tie_names_no_first_reporter(store):
    alone, tied = (
        story_row(store, replace(summary("s"), first_report=FirstReport(publishers, at(0))))
        for publishers in (("A",), ("A", "B"))
    )
    assert (alone["first_reporter"], list(alone["tied_for_first"])) == ("A", [])
    assert (tied["first_reporter"], list(tied["tied_for_first"])) == (None, ["A", "B"])


def test_reaction_gives_its_sample_and_withholds_the_percentages_of_a_tiny_one(store):
    tiny, fair = (
        story_row(store, replace(summary("s"), reaction=Reaction(each, each, each)))["reaction"]
        for each in (3, 4)
    )
    assert (tiny["sample"], tiny["percentages"]) == (9, None)
    assert sorted(fair["percentages"].values()) == [33, 33, 34]


def test_reaction_has_flat_columns_for_a_spreadsheet(store):
    row = story_row(store, replace(summary("s"), reaction=Reaction(positive=5, negative=15)))
    flat = ("reaction_sample", "percent_positive", "percent_neutral", "percent_negative")
    assert [row[name] for name in flat] == [20, 25, 0, 75]
