"""The two teachers: BERT for names, and spaCy for parts of speech and dates."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import spacy
import torch
from numpy.typing import NDArray
from onnxruntime.quantization import quantize_dynamic
from onnxruntime.transformers.optimizer import optimize_model
from scipy.special import softmax
from spacy.tokens import Doc
from transformers import AutoModelForTokenClassification, AutoTokenizer

from newsloom.text.onnx import open_session
from training.tagger.examples import BERT_LABELS
from training.tagger.lexicon import SPACY

BERT = "dslim/bert-base-NER"

_BATCH = 16
# CoNLL-2003, on which BERT was tuned, has no typographic punctuation.
_PLAIN_PUNCTUATION = str.maketrans("‘’“”–—", "''\"\"--")


class BertTeacher:
    """Runs in 8 bits on ONNX Runtime, which labels about twice the text in the same time."""

    def __init__(self, work: Path) -> None:
        path = work / "teacher.onnx"
        if not path.exists():
            _export_quantised(path)
        self._session = open_session(path)
        self._tokenizer = AutoTokenizer.from_pretrained(BERT)

    def probabilities(self, sentences: Sequence[list[str]]) -> list[NDArray[np.float32]]:
        """For each sentence, a row a word and a column for each of `BERT_LABELS`."""
        plain = [[word.translate(_PLAIN_PUNCTUATION) for word in words] for words in sentences]
        pieces = self._tokenizer(plain, is_split_into_words=True)
        order = np.argsort([len(ids) for ids in pieces["input_ids"]])
        results = [certainly_outside(len(words)) for words in sentences]
        for start in range(0, len(order), _BATCH):
            batch = order[start : start + _BATCH]
            padded = self._tokenizer.pad(
                {"input_ids": [pieces["input_ids"][i] for i in batch]}, return_tensors="np"
            )
            (logits,) = self._session.run(None, dict(padded))
            for i, probabilities in zip(batch, softmax(logits, axis=-1), strict=True):
                # Backwards, so that a word keeps its first piece: BERT was tuned on those alone.
                for piece, word in reversed(list(enumerate(pieces.word_ids(i)))):
                    if word is not None:
                        results[i][word] = probabilities[piece]
        return results


class SpacyTeacher:
    def __init__(self) -> None:
        self._pipeline = spacy.load(SPACY, exclude=["parser", "lemmatizer"])

    def annotate(self, sentences: Sequence[list[str]]) -> list[Doc]:
        return list(self._pipeline.pipe(Doc(self._pipeline.vocab, words) for words in sentences))


def certainly_outside(length: int) -> NDArray[np.float32]:
    """The probabilities of a sentence that has no name."""
    return np.eye(len(BERT_LABELS), dtype=np.float32)[[0] * length]


def _export_quantised(path: Path) -> None:
    model = AutoModelForTokenClassification.from_pretrained(BERT, attn_implementation="eager")
    assert tuple(model.config.id2label.values()) == BERT_LABELS
    inputs = ["input_ids", "attention_mask"]
    full = path.with_suffix(".float.onnx")
    torch.onnx.export(
        model.eval(),
        (torch.ones(2, 8, dtype=torch.long), torch.tril(torch.ones(2, 8, dtype=torch.long), 6)),
        full,
        input_names=inputs,
        dynamic_axes={name: {0: "sentences", 1: "pieces"} for name in inputs},
        dynamo=False,
    )
    optimize_model(str(full), opt_level=0).save_model_to_file(str(full))
    # Without VNNI, 8-bit products overflow unless the weights keep to 7 bits.
    quantize_dynamic(
        full,
        path,
        op_types_to_quantize=["MatMul", "Attention"],
        per_channel=True,
        reduce_range=True,
        extra_options={"DefaultTensorType": 1},
    )
    full.unlink()
