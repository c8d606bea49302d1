import pytest

from newsloom.aggregate.centre import Centre
from newsloom.aggregate.headline import Headlines
from newsloom.phrases.keys import terms_of

PLAIN = "Ferry Marigold runs aground off Skarvik harbour"


def chosen(*titles):
    """The story's headline after each article."""
    centre, headlines, history = Centre(), Headlines(), []
    for title in titles:
        centre.add(terms_of(title, "en"), 1)
        headlines.add(title, terms_of(title, "en"), centre, is_stand_in=False)
        history.append(headlines.text)
    return history


def test_central_headline_replaces_a_first_one_that_is_beside_the_point():
    titles = ["Soup and blankets at a school", PLAIN, "Marigold aground", "Skarvik ferry in fog"]
    assert chosen(*titles)[-1] == PLAIN


@pytest.mark.parametrize(
    "flawed",
    [f"{PLAIN} as…", f"Why {PLAIN}", f"{PLAIN}?", PLAIN.upper(), f"Opinion: {PLAIN}"],
)
def test_plain_headline_beats_a_cut_or_teasing_one(flawed):
    assert chosen(flawed, PLAIN) == [flawed, PLAIN]


def test_headline_does_not_flip_between_near_equals():
    rival = "Ferry Marigold runs aground off Skarvik coast"
    history = chosen(
        PLAIN, rival, *["Coast watch", "Harbour watch", "Harbour view", "Coast view"] * 3
    )
    assert set(history) == {PLAIN}
