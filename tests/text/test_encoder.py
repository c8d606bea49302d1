import shutil

import numpy as np
import pytest

from newsloom.errors import ModelError
from newsloom.settings import ENGLISH_ENCODER
from newsloom.text.encoder import Encoder
from newsloom.text.model_files import model_file

TEXTS = [
    "Quake hits the city",
    "An earthquake has shaken the town and its suburbs",
    "Cheese prices fall",
]


@pytest.fixture(scope="module")
def encoder():
    return Encoder(ENGLISH_ENCODER)


def test_texts_of_one_meaning_are_near_and_unrelated_ones_are_not(encoder):
    quake, tremor, cheese = encoder.encode(TEXTS)
    assert quake @ tremor > 0.4 > 0.2 > abs(quake @ cheese)


def test_vectors_come_in_the_order_of_the_texts_whatever_their_lengths(encoder):
    texts = [*TEXTS, "Rain is on its way. " * 40, TEXTS[0]]
    alone = np.concatenate([encoder.encode([text]) for text in texts])
    assert (np.sum(encoder.encode(texts) * alone, axis=1) > 0.97).all()


def test_encoder_loads_from_a_folder(encoder, tmp_path):
    shutil.copy(encoder.graph, tmp_path / "model.onnx")
    shutil.copy(model_file(ENGLISH_ENCODER, "tokenizer.json"), tmp_path)
    np.testing.assert_allclose(Encoder(str(tmp_path)).encode(TEXTS), encoder.encode(TEXTS))


def test_damaged_or_incomplete_folder_is_named(tmp_path):
    with pytest.raises(ModelError, match="has no onnx/model_quantized"):
        Encoder(str(tmp_path))
    (tmp_path / "model.onnx").write_bytes(b"not a model")
    shutil.copy(model_file(ENGLISH_ENCODER, "tokenizer.json"), tmp_path)
    with pytest.raises(ModelError, match="not a usable ONNX model"):
        Encoder(str(tmp_path))


def test_folder_that_does_not_exist_is_not_looked_up_on_the_hub(tmp_path):
    with pytest.raises(ModelError, match="no folder and no Hugging Face name"):
        Encoder(str(tmp_path / "gone"))
