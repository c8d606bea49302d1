from newsloom.pipeline.backup import back_up, restore
from tests.desk import analyse, correct, grouped, groups, post, story_of, undo
from tests.news import reports


def test_news_is_woven_corrected_backed_up_and_carried_on_elsewhere(any_store, store, tmp_path):
    ferry, chess = reports("ferry"), reports("chess")
    comment = post("What a game that was", links=(chess[0].url,))
    analyse(any_store, comment)
    analyse(any_store, *ferry[:-1], *chess)
    assert story_of(any_store, comment, *chess)
    stories = {"story": story_of(any_store, *chess), "target": story_of(any_store, ferry[0])}
    merge = correct(any_store, "merge", **stories)
    assert groups(any_store) == grouped([*ferry[:-1], *chess])
    any_store.add(ferry[-1:])
    back_up(any_store, tmp_path / "desk.gz")
    restore(store, tmp_path / "desk.gz")
    for desk in (any_store, store):
        undo(desk, merge)
        assert groups(desk) == grouped(ferry, chess)
        assert desk.story(stories["story"]).posts == 1
