import csv
import io
import json
import os
import sys
from pathlib import Path

import pytest

from tests.moods.corpora import LABELS, examples, marked


@pytest.fixture
def labelled(table):
    return table("labelled.jsonl", [{"text": t, "label": y} for t, y in examples(400)])


@pytest.fixture
def plain_install(monkeypatch):
    extras = ("sklearn", "matplotlib", "pyspark", "pyarrow", "py4j")
    ours = ("baselines", "experiments", "plots", "mood_engines.spark")
    for name in [*sys.modules, *extras]:
        if name.partition(".")[0] in extras:
            monkeypatch.setitem(sys.modules, name, None)
        elif "mood" in name and name.endswith(ours):
            monkeypatch.delitem(sys.modules, name)


@pytest.mark.usefixtures("plain_install")
def test_raw_posts_are_labelled_trained_on_and_predicted(newsloom, table, tmp_path):
    raw = table("raw.jsonl", [{"id": f"p{n}", "body": text} for n, text in enumerate(marked(900))])
    outcome = newsloom("moods", "label", raw, "--balance")
    assert set(outcome.rows[0]) == {"id", "text", "label"}
    assert (
        f"Labelled {len(outcome.rows)} of 900 posts: anger {len(outcome.rows) // 3}" in outcome.err
    )
    newsloom("moods", "train", table("labelled.jsonl", outcome.rows), "--out", tmp_path / "model")
    texts, truth = zip(*examples(100, seed=1), strict=True)
    new = table("new.jsonl", [{"text": text} for text in [*texts, None]])
    *rows, last = newsloom("moods", "predict", new, "--model", tmp_path / "model").rows
    assert sum(row["label"] == label for row, label in zip(rows, truth, strict=True)) > 60
    assert last == {"id": "101", "label": "neutral"}


def test_csv_has_each_text_beside_its_label_and_no_formula(newsloom, labelled, table, tmp_path):
    newsloom("moods", "train", labelled, "--out", tmp_path / "m")
    new = table("new.jsonl", [{"id": "a", "text": '=qq("zz"), 😀'}])
    options = ("--model", tmp_path / "m", "--format", "csv", "--with-text")
    header, row = csv.reader(io.StringIO(newsloom("moods", "predict", new, *options).out))
    assert header == ["\ufeffid", "text", "label"]
    assert row == ["a", '\'=qq("zz"), 😀', "neutral"]


def test_prediction_shows_its_neighbours(newsloom, labelled, tmp_path):
    newsloom("moods", "train", labelled, "--out", tmp_path / "m", "--method", "paper", "--bloom")
    row = newsloom("moods", "predict", labelled, "--model", tmp_path / "m", "--neighbours", 2).rows[
        0
    ]
    nearest, second = row["neighbours"]
    assert (nearest["text"].split(), nearest["distance"]) == (examples(1)[0][0].split(), 0)
    assert len(nearest["shared"]) > len(second["shared"]) > 0


@pytest.mark.usefixtures("plain_install")
def test_evaluation_gives_f1_as_json_or_as_a_table(newsloom, labelled):
    (blend,) = newsloom("moods", "evaluate", labelled, "--json").rows
    (paper,) = newsloom("moods", "evaluate", labelled, "--json", "--method", "paper").rows
    assert blend["f1"] > paper["f1"]
    assert (blend["posts"], blend["folds"], tuple(blend["labels"])) == (400, 10, LABELS)
    assert f"macro F1 {blend['f1']:.3f}" in newsloom("moods", "evaluate", labelled).out


def test_experiments_give_tables_and_plots(newsloom, labelled, table, tmp_path):
    calm = [{"text": text, "label": "Neutral"} for text, _ in examples(150, seed=1, leaning=0)]
    options = ["--experiments", tmp_path / "out", "--neutral", table("calm.jsonl", calm)]
    (report,) = newsloom("moods", "evaluate", labelled, "--folds", 3, "--json", *options).rows
    found = report["experiments"]
    f1 = {(each["setting"], each["bloom"], each["k"]): each["f1"] for each in found["quality"]}
    assert len(f1) == 2 * 2 * 4
    assert f1["multi-class", False, 50] == report["f1"]
    assert f1["binary", True, 200] > 0.6
    assert [each["f1"] > 0.55 for each in found["baselines"]] == [True] * 4
    assert found["space_saved"] == pytest.approx(1 - (30 + 32) / (64 + 32), abs=0.001)
    assert [each["posts"] for each in found["timings"]][::2] == pytest.approx(
        [80, 160, 240, 320, 400], abs=3
    )
    assert "binary, linear SVM" in (tmp_path / "out/experiments.md").read_text()
    assert (tmp_path / "out/experiments.png").read_bytes().startswith(b"\x89PNG")


def test_label_file_comes_from_the_option_or_the_settings(newsloom, table, tmp_path):
    (tmp_path / "own.toml").write_text('bored = ["#zzz"]')
    raw = table("raw.jsonl", [{"text": "the debate goes on and on #zzz"}])
    outcome = newsloom("moods", "label", raw)
    assert (outcome.rows, "pass --labels FILE" in outcome.err) == ([], True)
    expected = [{"id": "1", "text": "the debate goes on and on", "label": "bored"}]
    assert newsloom("moods", "label", raw, "--labels", tmp_path / "own.toml").rows == expected
    home = Path(os.environ["NEWSLOOM_HOME"])
    home.mkdir(exist_ok=True)
    setting = f"[moods]\nlabel_file = {json.dumps(str(tmp_path / 'own.toml'))}"
    (home / "settings.toml").write_text(setting)
    assert newsloom("moods", "label", raw).rows == expected


def test_labels_in_any_case_are_one_and_keep_their_usual_spelling(newsloom, table, tmp_path):
    labels = ["Joy", " Joy ", "ＪＯＹ", "joy.", "Neutral", "Neutral", "NEUTRAL\xa0"]
    file = table("cased.jsonl", [{"text": f"w{n}", "label": y} for n, y in enumerate(labels)])
    (report,) = newsloom("moods", "evaluate", file, "--json").rows
    found = {name: (each["posts"], each["recall"]) for name, each in report["labels"].items()}
    assert found == {"Joy": (4, 0), "Neutral": (3, 1)}
    newsloom("moods", "train", file, "--out", tmp_path / "m", "--method", "paper")
    new = table("new.jsonl", [{"text": "w2"}, {"text": "unheard of"}])
    rows = newsloom("moods", "predict", new, "--model", tmp_path / "m").rows
    assert [row["label"] for row in rows] == ["Joy", "Neutral"]


def test_rows_without_a_text_or_a_label_are_counted(newsloom, table):
    rows = [
        {"text": "a", "mood": 1},
        {"text": 7, "mood": 2},
        {"text": "c", "mood": "2.0"},
        {"text": " ", "mood": 2},
        {"text": "b"},
    ]
    outcome = newsloom("moods", "evaluate", table("few.jsonl", rows), "--json")
    assert list(outcome.rows[0]["labels"]) == ["1", "2"]
    assert "Left out 2 rows" in outcome.err


@pytest.mark.usefixtures("plain_install")
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["evaluate", "--column", "label=nothing"], "has no"),
        (["evaluate", "--column", "label=text", "--column", "text=label"], "from 2 to 250"),
        (["evaluate", "--master", "local"], "add --engine spark"),
        (["evaluate", "--neutral", "calm.csv"], "Add --experiments"),
        (["evaluate", "--engine", "spark"], "pip install '.[spark]'"),
        (["evaluate", "--experiments", "out"], "pip install '.[train]'"),
        (["label", "--out", "rows"], "Write > rows"),
        (["label", "--out", "rows", "--format", "csv"], "only JSON Lines"),
        (["label", "--labels", "absent.toml"], "label file absent.toml"),
        (["predict", "--model", "absent"], "missing or damaged"),
        (["train", "--out", "."], "neither empty nor a mood model"),
    ],
)
def test_mistake_gets_one_clear_line(newsloom, labelled, monkeypatch, arguments, message):
    monkeypatch.chdir(labelled.parent)
    outcome = newsloom("moods", *arguments, labelled, status=1)
    assert message in outcome.err
    assert (outcome.out, len(outcome.err.splitlines())) == ("", 1)
