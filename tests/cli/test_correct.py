import pytest

from tests.news import reports


@pytest.fixture(autouse=True)
def _desk(newsloom, articles, posts):
    newsloom("import", articles, posts)


def test_each_correction_is_made_listed_and_undone(newsloom, store):
    before = [newsloom("export", what).out for what in ("articles", "posts")]
    ferry, chess, bakery = (
        store.articles([each.id for each in reports(event)])
        for event in ("ferry", "chess", "bakery")
    )
    newsloom("correct", "split", ferry[2].id, ferry[3].id)
    newsloom("correct", "move", ferry[1].id, "--into", chess[0].story)
    merged = newsloom("correct", "merge", bakery[0].story, "--into", chess[0].story).out
    newsloom("correct", "detach", store.members(chess[0].story, "post")[-1])
    assert f"4 items from story {bakery[0].story} to story {chess[0].story}" in merged
    assert sorted(story.articles for story in store.all_stories()) == [1, 2, 9]
    assert newsloom("correct", "list").out.count("applied") == 4
    for number in (4, 3, 2, 1):
        assert "undone" in newsloom("correct", "undo", number).out
    assert newsloom("correct", "list").out.count("Undo asked for by the command line.") == 4
    assert [newsloom("export", what).out for what in ("articles", "posts")] == before


def test_refusal_is_an_error_that_says_why(newsloom):
    assert "no story abc" in newsloom("correct", "merge", "abc", "--into", "def", status=1).err
    assert "refused" in newsloom("correct", "list").out
    assert "No correction 1 is in force" in newsloom("correct", "undo", 1, status=1).err
