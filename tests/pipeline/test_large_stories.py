from newsloom.phrases import PhraseReader
from newsloom.pipeline import aggregator
from tests.desk import article, post
from tests.store.steps import place


def test_story_of_many_posts_rests_from_further_posts_but_not_from_an_article(store, monkeypatch):
    monkeypatch.setattr(aggregator, "_MANY_POSTS", 2)
    monkeypatch.setattr("newsloom.pipeline.pace._REST", 10**9)
    catch_up = aggregator.Aggregator(store, PhraseReader()).catch_up

    def posts_after(*items):
        place(store, "s", *items)
        catch_up()
        return store.story("s").posts

    assert posts_after(article("Bridge opens"), post("a")) == 1
    assert posts_after(post("b")) == 2
    assert posts_after(post("c")) == 2
    assert posts_after(article("Bridge closes")) == 3
