import pytest

from newsloom.errors import NewsloomError
from newsloom.sentiment.labels import polarities, read_meanings

NEG, NEU, POS = "negative", "neutral", "positive"


def read(labels, option=None):
    return list(polarities(labels, read_meanings(option), "t.csv").values())


@pytest.mark.parametrize(
    ("labels", "meant"),
    [
        (["neg", " POS ", "Neutral", "Very Negative"], [NEG, POS, NEU, NEG]),
        (["0", "1"], [NEG, POS]),
        (["-1", "+1"], [NEG, POS]),
        (["−1", "0.0", "1.0"], [NEG, NEU, POS]),
        (["1"], [POS]),
    ],
)
def test_usual_spellings_need_no_explanation(labels, meant):
    assert read(labels) == meant


@pytest.mark.parametrize("labels", [["0"], ["1", "2"], ["0", "4"], ["pos", "neg", "mixed"]])
def test_unclear_labels_are_not_guessed(labels):
    with pytest.raises(NewsloomError, match=r"t\.csv has labels whose polarity is not clear"):
        read(labels)


def test_refusal_offers_an_option_that_works():
    option = "0=negative,1=neutral,2=positive"
    with pytest.raises(NewsloomError, match=f"--labels {option} "):
        read(["2", "0", "1"])
    assert read(["2", "0", "1"], option) == [POS, NEG, NEU]


def test_explaining_one_number_does_not_settle_the_others():
    with pytest.raises(NewsloomError, match="'0', '1'"):
        read(["0", "1", "2"], "2=positive")


def test_user_overrides_the_usual_meaning_and_can_leave_a_label_out():
    assert read(["0", "1", "Mixed"], "0=pos, 1=neg, mixed=") == [POS, NEG, None]


@pytest.mark.parametrize("option", ["negative", "0=happy"])
def test_malformed_option_is_refused(option):
    with pytest.raises(NewsloomError, match="in --labels"):
        read_meanings(option)


def test_refusal_of_words_shows_one_of_them_explained():
    with pytest.raises(NewsloomError, match="--labels 'so so=negative' "):
        read(["pos", "so so"])
