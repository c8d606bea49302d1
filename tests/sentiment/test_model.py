import json
import shutil
import subprocess
import sys

import pytest

from newsloom.errors import ModelError
from newsloom.sentiment import load_model
from newsloom.sentiment.model import SHIPPED


@pytest.fixture(scope="module")
def model():
    return load_model()


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(SHIPPED, tmp_path / "model")


def edit_manifest(folder, **changes):
    path = folder / "model.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("This is good", "positive"),
        ("This is not good", "negative"),
        ("I'm not happy about this", "negative"),
        ("The vote is on Tuesday", "neutral"),
        ("the new plan 👏", "positive"),
        ("the new plan 👎", "negative"),
        ("the new plan :(", "negative"),
        ("", "neutral"),
    ],
)
def test_shipped_model_reads_words_negation_and_faces(model, text, label):
    [sentiment] = model.predict([text])
    assert sentiment.label == label
    assert sum(sentiment.probabilities.values()) == pytest.approx(1, abs=1e-3)


def test_names_carry_no_tone(model):
    names = ["Trump", "Obama", "Israel", "Muslims", "Zzyzx"]
    first, *others = model.predict([f"I saw {name} today" for name in names])
    assert others == [first] * 4


def test_prediction_does_not_import_scikit_learn():
    program = (
        "import sys, newsloom.sentiment as s; s.load_model().predict(['a']);"
        "sys.exit('sklearn' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


@pytest.mark.parametrize("name", ["model.json", "weights.safetensors"])
@pytest.mark.parametrize("damage", ["missing", "cut short", "overwritten"])
def test_damaged_file_is_a_model_error(folder, name, damage):
    content = (folder / name).read_bytes()
    (folder / name).unlink()
    if damage != "missing":
        (folder / name).write_bytes(
            content[:-9] + (b"\xff" * 9 if damage == "overwritten" else b"")
        )
    with pytest.raises(ModelError, match="missing or damaged"):
        load_model(folder)


@pytest.mark.parametrize("changes", [{"labels": ["negative", "positive"]}, {"kind": "forest"}])
def test_manifest_that_does_not_fit_the_weights_is_a_model_error(folder, changes):
    edit_manifest(folder, **changes)
    with pytest.raises(ModelError, match="missing or damaged"):
        load_model(folder)


def test_unknown_format_is_named_whatever_else_has_changed(folder):
    edit_manifest(folder, format=99, labels=None)
    with pytest.raises(ModelError, match="has format 99"):
        load_model(folder)
