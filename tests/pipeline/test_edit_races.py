import pytest

from tests.desk import analyse, post, stored
from tests.news import CHESS_COMMENT, FERRY_COMMENT


def edit_before(store, monkeypatch, write, when, item, text):
    """The edit comes once, after a stage has read the item and before it writes its result."""
    original = getattr(store, write)

    def raced(*arguments):
        if when(*arguments):
            monkeypatch.setattr(store, write, original)
            store.edit({item.id: {"text": text}})
        original(*arguments)

    monkeypatch.setattr(store, write, raced)


@pytest.mark.parametrize("write", ["advance", "decide"])
def test_post_edited_under_a_stage_goes_by_its_new_words(store, ferry, chess, monkeypatch, write):
    analyse(store, *ferry, *chess)
    comment = post(FERRY_COMMENT)
    edit_before(store, monkeypatch, write, lambda *_: True, comment, CHESS_COMMENT)
    analyse(store, comment)
    assert stored(store, comment).story == stored(store, chess[0]).story


def test_article_edited_while_it_is_tagged_has_the_tags_of_its_new_text(
    store, other_store, ferry, monkeypatch
):
    report, text = ferry[0], "Mayor Ida Holm opened the new bridge in Skarvik on Monday."
    edit_before(store, monkeypatch, "advance", lambda stage, _: stage == "phrases", report, text)
    analyse(store, report)
    other_store.add([report])
    other_store.edit({report.id: {"text": text}})
    analyse(other_store)
    assert store.attachments("tags", [report.id]) == other_store.attachments("tags", [report.id])
