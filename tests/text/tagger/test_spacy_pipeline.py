import sys

import pytest

from newsloom.errors import ModelError, NewsloomError
from newsloom.records import Mention
from newsloom.text.tagger import load_tagger


@pytest.fixture(scope="module")
def tagger(tmp_path_factory):
    pipeline = pytest.importorskip("spacy").blank("de")
    pipeline.add_pipe("attribute_ruler").add([[{"TEXT": "wohnt"}]], {"POS": "VERB"})
    labels = {"Ida Brandt": "PERSON", "Kiel": "GPE", "drei": "CARDINAL"}
    pipeline.add_pipe("entity_ruler").add_patterns(
        [{"pattern": name, "label": label} for name, label in labels.items()]
    )
    folder = tmp_path_factory.mktemp("pipeline")
    pipeline.to_disk(folder)
    return load_tagger(str(folder))


def test_labels_become_ours_and_amounts_are_dropped(tagger):
    empty, tagged = tagger.tag(["", "Ida Brandt hat drei Boote.\nSie wohnt in Kiel."])
    assert empty.sentences == []
    assert tagged.entities == [Mention(0, 10, "Ida Brandt", "PER"), Mention(40, 44, "Kiel", "LOC")]


def test_tokens_are_placed_in_the_whole_text_and_leave_out_space(tagger):
    (tagged,) = tagger.tag(["Ja.\n\nSie   wohnt"])
    assert tagged.sentences == [[(0, 2, "X"), (2, 3, "X")], [(5, 8, "X"), (11, 16, "VERB")]]


def test_missing_pipeline_names_its_install_command():
    pytest.importorskip("spacy")
    with pytest.raises(ModelError, match="python -m spacy download xx_absent_sm"):
        load_tagger("xx_absent_sm")


def test_missing_spacy_names_its_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy", None)
    with pytest.raises(NewsloomError, match="the spacy extra"):
        load_tagger("de_core_news_sm")
