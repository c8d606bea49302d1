import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsloom.text.tagger.tokens import token_spans, words_at


def words(text):
    return words_at(text, token_spans(text, 0, len(text)))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("O'Brien's firm didn’t pay.", "O'Brien 's firm did n’t pay ."),
        ("I'M SURE THEY DON'T", "I 'M SURE THEY DO N'T"),
        ("AT&T paid $1,000.50 at 5 p.m.", "AT&T paid $ 1,000.50 at 5 p.m."),
        ("Gov. Ann B. Lee left the U.S. for Iran.", "Gov. Ann B. Lee left the U.S. for Iran ."),
        ("Acme Inc. sued Example.com...", "Acme Inc. sued Example.com ..."),
        (
            "@ann_b #Oslo (https://example.org/a?b=1).",
            "@ann_b # Oslo ( https://example.org/a?b=1 ) .",
        ),
        ("wow❤️👩‍🚒🇫🇷", "wow ❤️ 👩‍🚒 🇫🇷"),
        ("Jose\u0301 left", "Jose\u0301 left"),
    ],
)
def test_clitics_split_while_abbreviations_numbers_links_and_emoji_stay_whole(text, expected):
    assert words(text) == expected.split()


def test_hyphen_between_spaces_is_read_as_a_dash():
    assert words("Rolls-Royce - Reuters") == ["Rolls", "-", "Royce", "--", "Reuters"]


def test_offsets_count_from_the_start_of_the_whole_text():
    assert token_spans("Go. We won. Yes.", 4, 11) == [(4, 6), (7, 10), (10, 11)]


@settings(derandomize=True)
@given(st.text() | st.text("anNt's’.&@-1 \u0301"))
def test_tokens_hold_every_visible_character_once(text):
    joined = "".join(text[start:end] for start, end in token_spans(text, 0, len(text)))
    assert "".join(joined.split()) == "".join(text.split())
