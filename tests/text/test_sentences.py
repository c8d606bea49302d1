import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsloom.text.sentences import sentence_spans


def sentences(text):
    return [text[start:end] for start, end in sentence_spans(text)]


@pytest.mark.parametrize(
    "expected",
    [
        ["Dr. Lane met Sen. J. Hale in the U.S. Senate.", "They agreed."],
        ["“It is over.”", "She left at 5 p.m. Monday!", "Why?"],
        ["Prices rose 2.5 percent.", "12 shops closed."],
        ["Это правда.", "Он ушёл."],
    ],
)
def test_sentences_end_at_stops_but_not_at_abbreviations(expected):
    assert sentences(" ".join(expected)) == expected


def test_line_break_ends_a_sentence():
    assert sentences("  A heading \n\n the text") == ["A heading", "the text"]


@settings(derandomize=True, deadline=None)
@given(st.text(alphabet='Ab .!\n"”1。\t'))
def test_sentences_hold_all_of_the_text_in_order(text):
    found = sentences(text)
    assert "".join("".join(found).split()) == "".join(text.split())
    assert all(sentence and sentence == sentence.strip() for sentence in found)
