import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from newsloom.errors import ModelError
from newsloom.sentiment import LocalScorer, Passage
from newsloom.sentiment.folders import SHIPPED
from newsloom.settings import SentimentSettings
from tests.opinions import write_onnx_classifier

BINARY = {"negative": "grim", "positive": "jolly"}


def test_each_language_gets_its_model_and_english_keeps_the_shipped_one(tmp_path):
    scorer = LocalScorer(SentimentSettings(models={"DE": write_onnx_classifier(tmp_path, BINARY)}))
    assert set(scorer.languages()) == {"en", "de"}
    assert len(scorer.score("de", [Passage("grim")])[0].probabilities) == 2
    assert len(scorer.score("en", [Passage("grim")])[0].probabilities) == 3
    with pytest.raises(ModelError, match=r"Set sentiment\.models\.fr"):
        scorer.score("fr", [Passage("triste")])


def test_model_is_loaded_once_for_all_its_languages_and_threads(tmp_path):
    name = write_onnx_classifier(tmp_path, BINARY)
    scorer = LocalScorer(SentimentSettings(models={"de": name, "fr": name}))
    with ThreadPoolExecutor(8) as threads:
        models = list(threads.map(scorer.model, ["de", "fr"] * 4))
    assert len(set(map(id, models))) == 1


def test_folder_named_for_a_language_that_it_never_learned_is_refused_on_loading():
    scorer = LocalScorer(SentimentSettings(models={"de": str(SHIPPED)}))
    assert scorer.score("en", [Passage("Lovely")])[0].label == "positive"
    with pytest.raises(ModelError, match="trained only for en"):
        scorer.load()


def test_relative_folder_is_within_the_home_and_other_names_stay(tmp_path):
    shutil.copytree(SHIPPED, tmp_path / "models" / "mine")
    settings = SentimentSettings(models={"en": "models/mine", "de": "owner/name"}).within(tmp_path)
    assert settings.models == {"en": str(tmp_path / "models" / "mine"), "de": "owner/name"}
