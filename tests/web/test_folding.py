import random

from newsloom.web.views.folding import fold


def test_copy_dated_before_its_original_still_follows_it():
    assert fold(["copy", "own", "wire"], {"copy": "wire"}) == [
        ("own", "own"),
        ("wire", "wire"),
        ("wire", "copy"),
    ]


def test_copy_whose_original_is_in_another_story_stands_by_itself():
    assert fold(["copy"], {"copy": "elsewhere"}) == [("copy", "copy")]


def test_every_article_is_listed_once_whatever_is_a_copy_of_what():
    rng = random.Random(1)
    ids = list("abcdefghij")
    for _ in range(300):
        articles = rng.sample(ids, rng.randint(1, 8))
        copy_of = {copy: rng.choice(ids) for copy in rng.sample(ids, rng.randint(0, 10))}
        pairs = fold(articles, copy_of)
        assert sorted(article for _, article in pairs) == sorted(articles)
        assert all(original in (article, copy_of.get(article)) for original, article in pairs)
