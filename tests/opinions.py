"""Invented labelled texts, and tiny transformers to train or to load."""

import json
import random

import numpy as np
from onnx import TensorProto, helper, numpy_helper, save

from newsloom.sentiment.passages import Example, Passage

CUES = {"negative": "grim", "neutral": "plain", "positive": "jolly"}
FILLER = ["day", "vote", "road", "town", "plan", "match", "the", "new", "was", "our"]
WORDS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "«", "»", "ann", "bo", *CUES.values(), *FILLER]


def examples(seed, counts, noise=0.0):
    """Each text has its label's cue, or with the chance `noise` any cue."""
    rng = random.Random(seed)
    return [
        Example(Passage(" ".join(rng.sample([*rng.sample(FILLER, 4), CUES[cue]], 5))), label)
        for label, count in counts.items()
        for cue in (rng.choice([*counts]) if rng.random() < noise else label for _ in range(count))
    ]


def write_tokenizer(folder):
    folder.mkdir(exist_ok=True)
    model = {
        "type": "WordPiece",
        "vocab": {word: number for number, word in enumerate(WORDS)},
        "unk_token": "[UNK]",
        "continuing_subword_prefix": "##",
        "max_input_chars_per_word": 100,
    }
    tokenizer = {
        "version": "1.0",
        "added_tokens": [],
        "normalizer": {"type": "Lowercase"},
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 2], "sep": ["[SEP]", 3]},
        "model": model,
    }
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    return folder / "tokenizer.json"


def write_bert(folder):
    """A checkpoint as Hugging Face lays it out, with two layers of random weights."""
    import torch
    from safetensors.torch import save_file

    from newsloom.sentiment.training.bert import Bert, Shape, _saved_as

    config = {
        "model_type": "bert",
        "hidden_act": "gelu",
        "vocab_size": len(WORDS),
        "hidden_size": 32,
        "intermediate_size": 64,
        "num_hidden_layers": 2,
        "num_attention_heads": 2,
        "max_position_embeddings": 128,
        "type_vocab_size": 2,
    }
    write_tokenizer(folder)
    (folder / "config.json").write_text(json.dumps(config))
    torch.manual_seed(0)
    weights = Bert(Shape(**config)).state_dict()
    save_file({_saved_as(key): each for key, each in weights.items()}, folder / "model.safetensors")
    return str(folder)


def write_onnx_classifier(folder, cue_by_label):
    """As Hugging Face lays one out. Each label's logit grows with the count of its cue."""
    write_tokenizer(folder)
    config = {"id2label": dict(enumerate(cue_by_label)), "max_position_embeddings": 34}
    (folder / "config.json").write_text(json.dumps(config))
    table = np.float32([[3 * (word == cue) for cue in cue_by_label.values()] for word in WORDS])
    graph = helper.make_graph(
        [
            helper.make_node("Mul", ["input_ids", "attention_mask"], ["ids"]),
            helper.make_node("Gather", ["table", "ids"], ["votes"]),
            helper.make_node("ReduceSum", ["votes"], ["logits"], axes=[1], keepdims=0),
        ],
        "classifier",
        [
            helper.make_tensor_value_info(name, TensorProto.INT64, ["texts", "tokens"])
            for name in ("input_ids", "attention_mask")
        ],
        [helper.make_tensor_value_info("logits", TensorProto.FLOAT, ["texts", table.shape[1]])],
        [numpy_helper.from_array(table, "table")],
    )
    (folder / "onnx").mkdir()
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 12)], ir_version=8)
    save(model, folder / "onnx" / "model.onnx")
    return str(folder)
