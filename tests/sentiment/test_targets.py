import pytest

from newsloom.sentiment.passages import Passage
from newsloom.sentiment.targets import clause_about, find_target


@pytest.mark.parametrize(
    ("text", "target", "near", "span"),
    [
        ("Annual talks with Ann", "Ann", 0, (18, 21)),
        ("tell us of the US", "US", 0, (15, 17)),
        ("go ann\nlee!", "Ann Lee", 0, (3, 10)),
        ("Bo met Bo", "Bo", 6, (7, 9)),
        ("I like C++ (a lot)", "C++", 0, (7, 10)),
        ("我喜欢北京的秋天", "北京", 0, (3, 5)),
        ("北京2022很好", "北京", 0, (0, 2)),
        ("Go O’Brien", "O'Brien", 0, (3, 10)),
        ("Well, yes", " ", 0, None),
        ("Annual talks", "Ann", 0, None),
    ],
)
def test_target_is_found_as_a_whole_word(text, target, near, span):
    assert find_target(text, target, near) == span


@pytest.mark.parametrize(
    ("text", "clause"),
    [
        ("What a mess. Ann did well. Bo did not.", "Ann did well."),
        ("Bo failed again, but Ann did well", "but Ann did well"),
        ("Ann did well; Bo failed", "Ann did well"),
        ("Rain fell. Ann – a true hero", "Ann – a true hero"),
        ("Ann! What a hero.", "Ann! What a hero."),
    ],
)
def test_clause_widens_until_it_says_something(text, clause):
    assert clause_about(Passage(text, find_target(text, "Ann"))) == clause
