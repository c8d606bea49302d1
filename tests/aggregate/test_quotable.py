import pytest

from newsloom.aggregate.quotable import quotability


@pytest.mark.parametrize(
    "sentence",
    [
        "He said that the ferry would be refloated at high tide.",
        "Tugs will try to refloat the ferry at high tide, she said.",
        "However, tugs will try to refloat the ferry at high tide.",
        "“Tugs will try to refloat the ferry,” Ann Lee said on Monday.",
        "Ann Lee told the crowd: “Tugs will try to refloat the ferry.",
        "Could the tugs have refloated the ferry at high tide?",
        "Tugs will try to refloat the ferry at high tide before...",
        "Tugs will try to refloat the ferry at high tide before the",
        "Today we look at how tugs refloat a ferry at high tide.",
        "Tugs wait beside the ferry in Skarvik, January 19, 2018.",
        "Nobody was hurt.",
    ],
)
def test_sentence_that_cannot_stand_alone_is_not_quoted(sentence):
    assert quotability(sentence, "en") == 0


@pytest.mark.parametrize(
    ("sentence", "lang"),
    [
        ("Tugs will try to refloat the ferry at high tide, the coastguard said.", "en"),
        ("Captain Ann Lee told the inquiry that “we never saw the rock.”", "en"),
        ("So viele Schlepper wie nie sollen die Fähre am Montag bergen.", "de"),
        ("一艘渡轮周一在浓雾中搁浅，乘客全部获救。", "zh"),
    ],
)
def test_complete_sentence_is_quotable(sentence, lang):
    assert quotability(sentence, lang) == 1
