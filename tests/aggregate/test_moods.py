from newsloom.aggregate.moods import moods
from newsloom.moods.model import train
from tests.desk import post
from tests.moods.corpora import examples


def test_authors_whose_vote_is_close_are_left_out_and_the_rest_are_more_often_right():
    model = train(*zip(*examples(1500, leaning=0.3), strict=True))
    angry = [text for text, label in examples(500, seed=1, leaning=0.3) if label == "anger"]
    found = moods([(post(text, author=str(n)), text) for n, text in enumerate(angry)], "en", model)
    assert sum(found.values()) < 0.9 * len(angry)
    assert found["anger"] / sum(found.values()) > model.predict(angry).count("anger") / len(angry)
