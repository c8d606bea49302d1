import json
import shutil

import pytest

from newsloom.errors import ModelError, NewsloomError
from newsloom.sentiment import load_model
from newsloom.sentiment.folders import GRAPH, SHIPPED, TOKENIZER, WEIGHTS, ModelFiles, save_model

LABELS = ("negative", "positive")
SVM = ModelFiles("svm", ("en",), LABELS, False, {WEIGHTS: b"weights"})
ENCODER = ModelFiles("encoder", ("en",), LABELS, True, {GRAPH: b"graph", TOKENIZER: b"{}"})


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(SHIPPED, tmp_path / "model")


def edit_manifest(folder, **changes):
    path = folder / "model.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("name", sorted(p.name for p in SHIPPED.iterdir() if p.suffix != ".md"))
@pytest.mark.parametrize("damage", ["missing", "cut short", "overwritten"])
def test_damaged_file_is_a_model_error(folder, name, damage):
    content = (folder / name).read_bytes()
    (folder / name).unlink()
    if damage != "missing":
        (folder / name).write_bytes(content[:-9] + b"\xff" * 9 * (damage == "overwritten"))
    with pytest.raises(ModelError, match="missing or damaged"):
        load_model(folder)


@pytest.mark.parametrize(
    "changes",
    [
        {"labels": LABELS},
        {"labels": [*LABELS, "positive"]},
        {"languages": []},
        {"kind": "forest"},
        {"kind": "cnn"},
    ],
)
def test_manifest_that_does_not_fit_the_weights_is_a_model_error(folder, changes):
    edit_manifest(folder, **changes)
    with pytest.raises(ModelError, match="missing or damaged"):
        load_model(folder)


def test_unknown_format_is_named_whatever_else_has_changed(folder):
    edit_manifest(folder, format=99, labels=None)
    with pytest.raises(ModelError, match="has format 99"):
        load_model(folder)


@pytest.mark.parametrize("name", ["notes.txt", "model.json", "CARD.md", WEIGHTS])
def test_folder_with_other_files_is_never_written_to(tmp_path, name):
    (tmp_path / name).write_text('{"format": 1}')
    with pytest.raises(NewsloomError, match="holds other files"):
        save_model(SVM, "card", tmp_path, replace=True)
    assert contents(tmp_path) == {name: b'{"format": 1}'}


def test_earlier_model_is_replaced_only_on_request_and_what_lies_beside_it_stays(tmp_path):
    save_model(SVM, "old", tmp_path)
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(NewsloomError, match="--replace"):
        save_model(ENCODER, "new", tmp_path)
    assert (tmp_path / "CARD.md").read_text() == "old"
    save_model(ENCODER, "new", tmp_path, replace=True)
    assert contents(tmp_path).keys() == {"notes.txt", "CARD.md", "model.json", GRAPH, TOKENIZER}


def test_file_that_only_shares_a_name_with_the_new_model_is_not_replaced(tmp_path):
    save_model(SVM, "old", tmp_path)
    (tmp_path / TOKENIZER).write_text("mine")
    with pytest.raises(NewsloomError, match="holds other files"):
        save_model(ENCODER, "new", tmp_path, replace=True)


@pytest.mark.parametrize("below", ["", "model"])
def test_file_is_no_place_for_a_model(tmp_path, below):
    (tmp_path / "data.csv").write_text("mine")
    with pytest.raises(NewsloomError, match="No model can be saved"):
        save_model(SVM, "card", tmp_path / "data.csv" / below)
