import random

import pytest

from newsloom.phrases.lead import LEAD_WORDS, lead_sentences

NEWS = "The ferry ran aground in fog."


def lead(text):
    return [text[start:end] for start, end in lead_sentences(text)]


@pytest.mark.parametrize(
    "dateline",
    [
        "SKARVIK (Reuters) - ",
        "SANTA FE, Texas (AP) — ",
        "Skarvik (CNN)",
        "(CNN) ",
        "SKARVIK – ",
        "NEW DELHI: ",
        "Port Sellen -- ",
    ],
)
def test_dateline_is_left_out(dateline):
    assert lead(dateline + NEWS) == [NEWS]


@pytest.mark.parametrize(
    "sentence",
    [
        "Marine Accident Board (MAB) Director Ann Lee resigned.",
        "Voltara (VLT) CEO Ann Lee resigned.",
        "Ann Lee — Verland's richest woman — resigned.",
    ],
)
def test_opening_that_only_looks_like_a_dateline_stays(sentence):
    assert lead(sentence) == [sentence]


@pytest.mark.parametrize(
    "line",
    [
        "A tug waits in the harbour. (AP Photo/Ann Lee)",
        "In this May 5, 2018 photo, a tug waits in the harbour.",
        "Captain Ann Lee, left, speaks to the crew.",
        "By Ann Lee and Bo Dahl, Harbour Post.",
        "Ann Lee",
        "Updated at 7:33 p.m.",
        "Read more: the ten worst shipwrecks.",
        "Sign up for the morning briefing.",
    ],
)
def test_captions_bylines_and_notices_are_left_out(line):
    assert lead(f"{line}\n\n{NEWS}") == [NEWS]


def test_text_on_one_line_loses_only_the_sentence_that_is_a_notice():
    sentences = [f"Tug number {n} could not pull the ferry free." for n in range(12)]
    assert lead(" ".join(["Click here for pictures.", *sentences])) == sentences


def test_text_that_is_only_a_label_is_its_own_lead():
    assert lead("Ferry aground off Skarvik") == ["Ferry aground off Skarvik"]


def test_hard_wrapped_lines_are_one_sentence():
    wrapped = "The ferry ran aground in\nthick fog on Monday, and the\ncrew of the\nMarigold left."
    assert lead(f"{wrapped}\n\n{NEWS}") == [wrapped, NEWS]


def test_lead_ends_with_the_sentence_that_fills_it():
    text = " ".join(f"Tug {n} could not pull it off the big rock." for n in range(500))
    assert len(" ".join(lead(text)).split()) == LEAD_WORDS


def test_spans_are_ordered_and_bounded_for_any_text():
    rng = random.Random(4)
    pieces = ["Ab", "cd", " ", " ", ". ", "\n", "\r\n", "(AP)", " - ", "“", "。", "x" * 900]
    for _ in range(300):
        text = "".join(rng.choices(pieces, k=rng.randrange(60)))
        edges = [edge for span in lead_sentences(text) for edge in span]
        assert edges == sorted(edges)
        assert all(sentence.strip() for sentence in lead(text))
        assert sum(map(len, lead(text))) <= 4_000
