from dataclasses import replace

import numpy as np
import pytest
import torch

from newsloom.errors import ModelError
from newsloom.sentiment import Passage, load_model
from newsloom.sentiment.folders import save_model
from newsloom.sentiment.training.bert import Bert, Classifier
from newsloom.sentiment.training.corpus import split
from newsloom.sentiment.training.encoder import train_encoder
from newsloom.sentiment.training.export import export
from newsloom.sentiment.training.fine_tuning import padded
from newsloom.sentiment.training.rounding import measure_inputs
from newsloom.sentiment.transformer import Transformer
from newsloom.sentiment.windows import MarkedWindows
from newsloom.text.model_files import open_tokenizer, tokenizer_file
from newsloom.text.onnx import open_session
from tests.opinions import CUES, examples, write_bert

TONES = examples(0, dict.fromkeys(CUES, 100))
OPPOSITE = {"negative": "positive", "neutral": "neutral", "positive": "negative"}


@pytest.fixture(autouse=True)
def one_thread():
    """On a busy machine, threads that wait for each other make these tiny steps crawl."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(threads)


@pytest.fixture
def base(tmp_path):
    return write_bert(tmp_path / "base")


def about_cue(text):
    cue = next(cue for cue in CUES.values() if cue in text)
    return Passage(text, (text.index(cue), text.index(cue) + len(cue)))


def stances(rows):
    """With the labels turned round, so that only a head of their own can learn them."""
    return [
        replace(each, passage=about_cue(each.passage.text), label=OPPOSITE[each.label])
        for each in rows
    ]


def trained(rows, base, folder):
    training, validation = split(rows)
    save_model(train_encoder([training] * 15, validation, ["en"], base).model, "", folder)
    return load_model(folder)


def test_exported_graph_agrees_with_the_network(base):
    windows = MarkedWindows(open_tokenizer(tokenizer_file(base)))
    network = Classifier(Bert.pretrained(base), 3, windows.marks).eval()
    passages = [each.passage for each in TONES[::30] + stances(TONES[::30])]
    passages += [Passage(""), Passage("day " * 300, (0, 1000))]
    texts = [first for first, *_ in windows(passages)]
    with torch.no_grad():
        expected = network(*padded(texts))
    exported = export(network, measure_inputs(network, texts[::2]))
    graph = Transformer.of_encoder(open_session(exported), windows)
    np.testing.assert_allclose(graph.logits(passages), expected, atol=0.02)


def test_tone_and_stance_are_learned_apart(base, tmp_path):
    model = trained(TONES + stances(TONES), base, tmp_path / "model")
    text = "the day was grim town"
    assert [each.label for each in model.predict([text, about_cue(text)])] == [
        "negative",
        "positive",
    ]


def test_encoder_that_saw_hardly_any_targets_judges_their_clauses(base, tmp_path):
    model = trained(TONES + stances(TONES[:3]), base, tmp_path / "model")
    passage = Passage("our new day was grim; the town was jolly", (4, 7))
    assert model.predict([passage]) == model.predict(["our new day was grim"])


def test_head_that_is_given_up_for_lack_of_examples_has_no_scores_on_the_card(base):
    validation = TONES[::50] + stances(TONES[::50])
    assert list(train_encoder([stances(TONES)], validation, ["en"], base).quality) == ["stance"]


def test_finished_checkpoint_is_exported_again_without_training(base, tmp_path):
    training, validation = split(TONES)
    tasks = []
    arguments = [training], validation, ["en"], base, tmp_path / "checkpoint"
    first = train_encoder(*arguments)
    again = train_encoder(*arguments, lambda task, *_: tasks.append(task))
    assert again.model == first.model
    assert tasks == ["Calibrating"]


def test_base_of_another_family_is_refused(base, tmp_path):
    config = tmp_path / "base" / "config.json"
    config.write_text(config.read_text().replace('"bert"', '"t5"'))
    with pytest.raises(ModelError, match="not a model of the BERT family"):
        train_encoder([TONES], TONES, ["en"], base)
