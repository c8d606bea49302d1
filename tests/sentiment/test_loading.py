import json

import pytest

from newsloom.errors import ModelError
from newsloom.sentiment import Passage, load_model
from tests.opinions import write_onnx_classifier

BINARY = {"POSITIVE": "jolly", "NEGATIVE": "grim"}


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
