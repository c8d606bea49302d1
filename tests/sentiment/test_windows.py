import random

import pytest

from newsloom.sentiment.passages import Passage
from newsloom.sentiment.windows import ENCODER_WINDOW, MOST_WINDOWS, MarkedWindows
from newsloom.text.model_files import open_tokenizer
from tests.opinions import WORDS, write_tokenizer


@pytest.fixture
def windows(tmp_path):
    return MarkedWindows(open_tokenizer(write_tokenizer(tmp_path)))


@pytest.mark.parametrize(("words", "count"), [(2, 1), (126, 1), (127, 2), (9_000, MOST_WINDOWS)])
def test_windows_run_from_the_first_word_to_the_last(windows, words, count):
    [found] = windows([Passage("grim " + "day " * (words - 2) + "jolly")])
    assert len(found) == count
    assert [WORDS[token] for token in found[0][:2]] == ["[CLS]", "grim"]
    assert [WORDS[token] for token in found[-1][-2:]] == ["jolly", "[SEP]"]
    assert max(map(len, found)) <= ENCODER_WINDOW


def test_target_is_in_its_one_window_whatever_comes_before_it(windows):
    rng = random.Random(0)
    for _ in range(100):
        before = "".join(rng.choices(["day ", "a,b,c,d,e,"], k=rng.randint(0, 80)))
        text = f"{before} Ann " + "town " * rng.randint(0, 200)
        [[window]] = windows([Passage(text, (len(before) + 1, len(before) + 4))])
        assert "« ann »" in " ".join(WORDS[token] for token in window)
        assert len(window) <= ENCODER_WINDOW
