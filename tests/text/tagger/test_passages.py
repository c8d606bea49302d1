import pytest

from newsloom.text.tagger.passages import MAX_CHARACTERS, passage_spans


def passages(text):
    return [text[start:end] for start, end in passage_spans(text)]


def test_ordinary_sentences_stay_whole():
    assert passages(" Dam opens\nIt rained. A  lot. ") == ["Dam opens", "It rained.", "A  lot."]


def test_endless_sentence_is_cut_between_words():
    text = " ".join(["flood"] * 2_000)
    assert " ".join(passages(text)) == text
    assert MAX_CHARACTERS - 6 < max(map(len, passages(text))) <= MAX_CHARACTERS


@pytest.mark.parametrize("extra", [-1, 0, 1])
def test_endless_word_is_cut_with_nothing_lost(extra):
    text = "x" * (2 * MAX_CHARACTERS + extra)
    assert "".join(passages(text)) == text
    assert max(map(len, passages(text))) == MAX_CHARACTERS
