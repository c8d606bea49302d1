import pytest


@pytest.mark.parametrize("method", ["learned", "paper", "tfidf", "jaccard"])
def test_every_method_weaves_plain_events_and_leaves_the_desk_alone(
    newsloom, tmp_path, articles, method
):
    (scores,) = newsloom("evaluate", "stories", articles, "--method", method, "--json").rows
    assert (scores["articles"], scores["true_stories"]) == (12, 3)
    assert scores["pairwise"]["precision"] == 1
    assert scores["pairwise"]["recall"] >= 0.5
    assert not (tmp_path / "home").exists()


def test_threshold_that_nothing_meets_leaves_every_article_alone(newsloom, articles):
    report = newsloom("evaluate", "stories", articles, "--method=jaccard", "--threshold=0.01").out
    assert "12 articles: 12 stories found, 3 true stories" in report
    assert report.splitlines()[-1].split() == ["B-cubed", "1.000", "0.250", "0.400"]


@pytest.mark.parametrize("more", [{}, {"story": ""}])
def test_table_with_no_true_stories_is_refused(newsloom, table, more):
    file = table("bare.jsonl", [{"title": "Bridge opens"} | more])
    error = newsloom("evaluate", "stories", file, status=1).err
    assert "bare.jsonl" in error
    assert "story" in error


def test_story_label_is_the_same_in_any_letter_case_and_padding(newsloom, table):
    labels = ["ferry", " Ferry", "FERRY "]
    file = table("typed.jsonl", [{"title": f"Late {n}", "story": s} for n, s in enumerate(labels)])
    (scores,) = newsloom("evaluate", "stories", file, "--method=jaccard", "--json").rows
    assert (scores["articles"], scores["true_stories"]) == (3, 1)
