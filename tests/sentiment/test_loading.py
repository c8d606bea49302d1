import json
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import onnx
import pytest

from newsloom.errors import ModelError
from newsloom.sentiment import Passage, load_model
from tests.opinions import write_onnx_classifier

BINARY = {"POSITIVE": "jolly", "NEGATIVE": "grim"}


@contextmanager
def weights_of(folder):
    """What is done to them is saved."""
    file = Path(folder, "onnx", "model.onnx")
    model = onnx.load(file)
    yield max(model.graph.initializer, key=lambda tensor: len(tensor.raw_data))
    file.write_bytes(model.SerializeToString())


def test_third_party_labels_are_read_from_its_config_in_any_order(tmp_path):
    model = load_model(write_onnx_classifier(tmp_path, BINARY), ["de"])
    assert [each.label for each in model.predict(["jolly", "grim"])] == ["positive", "negative"]
    assert model.languages == {"de"}


def test_probabilities_of_stars_add_up_to_three_polarities(tmp_path):
    stars = {"1 star": "grim", "2 stars": "", "3 stars": "plain", "4 stars": "", "5 stars": "jolly"}
    [blank, grim] = load_model(write_onnx_classifier(tmp_path, stars)).predict(["day", "grim"])
    assert blank.probabilities == {"negative": 0.4, "neutral": 0.2, "positive": 0.4}
    assert grim.label == "negative"


def test_text_longer_than_the_window_is_read_to_its_end(tmp_path):
    model = load_model(write_onnx_classifier(tmp_path, BINARY))
    assert model.predict(["grim " + "day " * 5000 + "jolly jolly"])[0].label == "positive"


def test_model_that_knows_no_targets_judges_the_clause(tmp_path):
    model = load_model(write_onnx_classifier(tmp_path, BINARY))
    text = "Ann was jolly but Bo was grim grim"
    assert model.predict([Passage(text, (0, 3))])[0].label == "positive"


@pytest.mark.parametrize("labels", [["LABEL_0", "LABEL_1"], ["positive", "negative", "anger"]])
def test_labels_that_are_no_polarities_are_refused(tmp_path, labels):
    with pytest.raises(ModelError, match="write those words into id2label"):
        load_model(write_onnx_classifier(tmp_path, dict.fromkeys(labels, "day")))


def test_graph_with_more_outputs_than_labels_is_refused(tmp_path):
    write_onnx_classifier(tmp_path, BINARY | {"neutral": "plain"})
    (tmp_path / "config.json").write_text(json.dumps({"id2label": dict(enumerate(BINARY))}))
    with pytest.raises(ModelError, match="one score for each"):
        load_model(tmp_path)


@pytest.mark.parametrize("name", ["mine", "./mine", "/gone", "models/sentiment/mine"])
def test_mistyped_folder_is_not_looked_up_on_the_hub(name):
    with pytest.raises(ModelError, match="There is no folder"):
        load_model(name)


def test_file_of_a_model_is_not_looked_up_on_the_hub(tmp_path, monkeypatch):
    write_onnx_classifier(tmp_path / "mine", BINARY)
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ModelError, match="There is no folder"):
        load_model("mine/config.json")


def test_graph_cannot_take_its_weights_from_outside_its_folder(tmp_path):
    folder = write_onnx_classifier(tmp_path / "model", BINARY)
    with weights_of(folder) as weights:
        (tmp_path / "private").write_bytes(weights.raw_data)
        onnx.external_data_helper.set_external_data(weights, "../../private")
        weights.ClearField("raw_data")
    with pytest.raises(ModelError, match="escapes model directory"):
        load_model(folder)


def test_model_whose_scores_are_no_numbers_is_refused(tmp_path):
    with weights_of(write_onnx_classifier(tmp_path, BINARY)) as weights:
        weights.raw_data = np.full(weights.dims, np.nan, np.float32).tobytes()
    with pytest.raises(ModelError, match="no numbers"):
        load_model(tmp_path)
