import csv
import json
import os
import sys
from pathlib import Path

import pytest

from tests.opinions import CUES, examples, write_bert, write_onnx_classifier

GERMAN = "Das ist eine schreckliche Entscheidung der Regierung"


@pytest.fixture
def labelled(tmp_path):
    rows = examples(0, dict.fromkeys(CUES, 60))
    lines = [f"{each.passage.text}, {each.label[:3].upper()} \n" for each in rows]
    (tmp_path / "rows.csv").write_text("Review,Sentiment\n" + "".join(lines))
    return tmp_path / "rows.csv"


@pytest.fixture
def binary(tmp_path):
    return write_onnx_classifier(tmp_path / "onnx", {"negative": "grim", "positive": "jolly"})


def labels(outcome):
    return [row["label"] for row in outcome.rows]


@pytest.mark.parametrize("kind", ["svm", "cnn", "ensemble", "encoder"])
def test_each_kind_is_trained_with_a_card_and_scored(newsloom, labelled, tmp_path, kind):
    out, base = tmp_path / "new" / "model", ["--base", write_bert(tmp_path / "base")]
    more = ["--licence", "CC0", "--lang", "en", *(base if kind == "encoder" else [])]
    newsloom("sentiment", "train", labelled, "--kind", kind, "--out", out, *more)
    card = (out / "CARD.md").read_text()
    assert all(fact in card for fact in ("180 rows of `rows.csv`", "CC0", "macro F1", "## Limits"))
    report = newsloom("sentiment", "evaluate", labelled, "--model", out, "--json", "--lang", "en")
    [scores] = report.rows
    assert (scores["examples"], scores["not_scored"]) == (180, 0)
    assert scores["accuracy"] > (0.5 if kind == "encoder" else 0.95)


def test_model_learns_the_language_of_its_rows_and_serves_it_from_the_settings(
    newsloom, table, monkeypatch, tmp_path
):
    home = Path(os.environ["NEWSLOOM_HOME"])
    rows = [
        {"text": f"Das ist eine {word} Entscheidung der Regierung, Nummer {n}", "label": label}
        for label, word in enumerate(["schreckliche", "wunderbare"])
        for n in range(9)
    ]
    newsloom("sentiment", "train", table("de.jsonl", rows), "--kind", "svm", "--out", home / "de")
    (home / "settings.toml").write_text('[sentiment.models]\nde = "de"')
    monkeypatch.chdir(tmp_path)
    mixed = table("mixed.jsonl", [{"text": GERMAN}, {"text": "What a lovely day"}])
    assert labels(newsloom("sentiment", "predict", mixed)) == ["negative", "positive"]


def test_every_row_gets_a_line_even_if_it_is_not_scored(newsloom, table):
    rows = [
        {"id": 7, "text": "I love this"},
        {"text": GERMAN},
        {"text": " "},
        {"text": "super", "lang": "fr"},
        {"text": "I love this", "target": "Ann"},
    ]
    outcome = newsloom("sentiment", "predict", table("t.jsonl", rows))
    assert [row["id"] for row in outcome.rows] == ["7", "2", "3", "4", "5"]
    assert labels(outcome) == ["positive", None, None, None, None]
    assert list(outcome.rows[0]["probabilities"]) == ["negative", "neutral", "positive"]
    assert "Not scored: 2 rows in a language other than en (de 1, fr 1)" in outcome.err
    assert "t.jsonl:5: the target 'Ann' is not in the text" in outcome.err


def test_csv_has_the_text_as_text_and_a_column_for_each_probability(newsloom, table, binary):
    file = table("t.jsonl", [{"text": "=jolly", "lang": "en"}, {"text": "grim", "lang": "fr"}])
    options = ["--model", binary, "--format", "csv", "--with-text"]
    outcome = newsloom("sentiment", "predict", file, *options)
    assert list(csv.reader(outcome.out.removeprefix("\ufeff").splitlines())) == [
        ["id", "text", "label", "negative", "neutral", "positive"],
        ["1", "'=jolly", "positive", "0.0474", "", "0.9526"],
        ["2", "grim", "", "", "", ""],
    ]


@pytest.mark.parametrize(
    ("target", "label"),
    [
        ({"target": "ann"}, "positive"),
        ({"target": "Ann", "start": 21, "end": 24}, "negative"),
        ({"target": "Ann", "start": 19, "end": 22}, "negative"),
        ({"target": "Ann Lee", "start": 21, "end": 24}, "negative"),
        ({"target": "Ann", "start": "soon", "end": 900}, "positive"),
    ],
)
def test_target_is_placed_by_its_offsets_or_found_in_the_text(
    newsloom, table, binary, target, label
):
    file = table("t.jsonl", [{"text": "   Ann was jolly but Ann was grim", "lang": "en", **target}])
    assert labels(newsloom("sentiment", "predict", file, "--model", binary)) == [label]


def test_evaluation_shows_the_confusion_and_says_what_it_left_out(newsloom, table, binary):
    pairs = [("grim", -1), ("jolly", 1), ("grim", 1), ("plain", 0), ("jolly", None)]
    file = table("t.jsonl", [{"text": text, "label": label} for text, label in pairs])
    outcome = newsloom("sentiment", "evaluate", file, "--model", binary, "--lang", "en")
    summary, _, _, positive, shares = outcome.out.splitlines()
    assert summary == "3 examples: accuracy 0.667, macro recall 0.750, macro F1 0.667"
    assert positive.split() == ["positive", "1.000", "0.500", "0.667", "1", "1"]
    assert shares.endswith("negative 66.7% (33.3%), positive 33.3% (66.7%)")
    assert "1 row with a label that the model does not have" in outcome.err
    assert "1 row without a text to judge or a label" in outcome.err


def test_unclear_labels_are_refused_until_explained(newsloom, table, binary):
    file = table("t.jsonl", [{"text": "grim", "label": 1}, {"text": "jolly", "label": 2}])
    command = ["sentiment", "evaluate", file, "--model", binary, "--lang", "en", "--json"]
    assert "--labels 1=negative,2=positive" in newsloom(*command, status=1).err
    assert json.loads(newsloom(*command, "--labels", "1=neg,2=pos").out)["accuracy"] == 1


def test_training_into_a_folder_in_use_is_refused_and_leaves_it_alone(newsloom, labelled):
    outcome = newsloom("sentiment", "train", labelled, "--out", labelled.parent, status=1)
    assert "holds other files" in outcome.err
    assert list(labelled.parent.iterdir()) == [labelled]


def test_training_without_the_extra_names_the_install_command(
    newsloom, labelled, tmp_path, monkeypatch
):
    monkeypatch.setitem(sys.modules, "torch", None)
    monkeypatch.delitem(sys.modules, "newsloom.sentiment.training.encoder", raising=False)
    command = ["sentiment", "train", labelled, "--kind", "encoder", "--out", tmp_path / "model"]
    assert "pip install '.[train]'" in newsloom(*command, status=1).err


@pytest.mark.parametrize(
    ("rows", "noise", "doubts"), [(5, 0, ["So few"]), (200, 1, ["guessing"]), (200, 0, [])]
)
def test_training_says_when_the_model_is_not_to_be_relied_on(
    newsloom, table, tmp_path, rows, noise, doubts
):
    drawn = examples(0, dict.fromkeys(CUES, rows), noise)
    file = table("t.jsonl", [{"text": each.passage.text, "label": each.label} for each in drawn])
    options = ["--kind", "svm", "--lang", "en", "--out", tmp_path / "model"]
    told = newsloom("sentiment", "train", file, *options).err
    assert [doubt for doubt in ("So few", "guessing") if doubt in told] == doubts
