import json
import random
from pathlib import Path

import polars as pl
import pytest

from newsloom.errors import ModelError
from newsloom.moods import MoodError
from newsloom.moods.model import train
from newsloom.moods.storage import from_bytes, load_model, save_model, to_bytes
from tests.moods.corpora import METHODS, examples

TEXTS = [text for text, _ in examples(50, seed=5)]


@pytest.fixture
def folder(model, tmp_path):
    save_model(model, tmp_path / "model")
    return tmp_path / "model"


def edit_manifest(folder, **changes):
    file = folder / "moods.json"
    file.write_text(json.dumps(json.loads(file.read_bytes()) | changes))


def test_folder_and_bytes_give_the_same_predictions(model, folder):
    expected = model.predict(TEXTS)
    assert load_model(folder).predict(TEXTS) == expected
    assert from_bytes(to_bytes(model)).predict(TEXTS) == expected


def test_saving_again_replaces_the_model_with_its_method(folder):
    other = train(*zip(*examples(80, seed=1), strict=True), METHODS["paper, crowded filter"])
    save_model(other, folder)
    assert load_model(folder).method == other.method
    assert load_model(folder).predict(TEXTS) == other.predict(TEXTS)


def test_folder_with_other_files_is_left_alone(model, tmp_path):
    (tmp_path / "examples").mkdir()
    (tmp_path / "examples/mine.txt").write_text("mine")
    with pytest.raises(MoodError, match="neither empty nor a mood model"):
        save_model(model, tmp_path)
    assert (tmp_path / "examples/mine.txt").exists()


def test_label_set_with_the_name_of_a_manifest_is_left_alone(model, tmp_path):
    (tmp_path / "moods.json").write_text('{"joy": [":)"]}')
    for out in (tmp_path, tmp_path / "moods.json"):
        with pytest.raises(MoodError, match="neither empty nor a mood model"):
            save_model(model, out)
    assert (tmp_path / "moods.json").read_text() == '{"joy": [":)"]}'


def test_full_disk_keeps_the_old_model_and_allows_another_try(model, folder, monkeypatch):
    def fail(path, content):
        raise OSError("No space left on device")

    fresh = folder.with_name("fresh")
    with monkeypatch.context() as patched:
        patched.setattr(Path, "write_bytes", fail)
        for out in (folder, fresh):
            with pytest.raises(OSError, match="No space"):
                save_model(model, out)
    assert load_model(folder).predict(TEXTS) == model.predict(TEXTS)
    save_model(model, fresh)
    assert {each.name for each in fresh.iterdir()} == {
        "examples",
        "moods.json",
        "votes.safetensors",
    }


@pytest.mark.parametrize("name", ["moods.json", "votes.safetensors", "examples/part-0.parquet"])
def test_file_that_is_cut_short_or_missing_is_refused(folder, name):
    file = folder / name
    file.write_bytes(file.read_bytes()[:-20])
    with pytest.raises(ModelError, match="missing or damaged"):
        load_model(folder)
    file.unlink()
    with pytest.raises(ModelError, match="missing or damaged"):
        load_model(folder)


def test_changed_examples_are_refused(folder):
    file = folder / "examples/part-0.parquet"
    pl.read_parquet(file.read_bytes()).with_columns(pl.col("label").reverse()).write_parquet(file)
    with pytest.raises(ModelError, match="checksum"):
        load_model(folder)


@pytest.mark.parametrize(
    "changes",
    [
        {"labels": ["anger", "joy"]},
        {"labels": ["a", "b", "c"]},
        {"method": {"k": 0}},
        {"markers": {}},
    ],
)
def test_manifest_that_does_not_fit_is_refused(folder, changes):
    edit_manifest(folder, **changes)
    with pytest.raises(ModelError, match="missing or damaged"):
        load_model(folder)


def test_later_format_is_named(folder):
    edit_manifest(folder, format=2, labels=None)
    with pytest.raises(ModelError, match="has format 2"):
        load_model(folder)


def test_damaged_bytes_are_refused(model):
    content, rng = to_bytes(model), random.Random(0)
    for at in rng.sample(range(len(content) - 2000), 20):
        with pytest.raises(ModelError):
            from_bytes(content[:at] + rng.randbytes(1500) + content[at + 1500 :])
