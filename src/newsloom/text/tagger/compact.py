"""The shipped English tagger: a small BiLSTM over word vectors, run a sentence at a time."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from newsloom.text.onnx import run_batches
from newsloom.text.tagger.consistency import Candidate, settle_types
from newsloom.text.tagger.decoding import POS_TAGS, best_spans
from newsloom.text.tagger.features import word_features
from newsloom.text.tagger.model_files import read_model
from newsloom.text.tagger.passages import passage_spans
from newsloom.text.tagger.protocol import TaggedText, Token
from newsloom.text.tagger.tokens import token_spans, words_at

SHIPPED_MODEL = Path(__file__).parents[2] / "models" / "tagger-en"

_BATCH_TOKENS = 1_024
# Sentences are sorted by length this many at a time, so that batches need little padding.
_WINDOW_SENTENCES = 2_048


class _Sentence(NamedTuple):
    text_index: int
    spans: list[tuple[int, int]]
    words: list[str]


_Analysis = tuple[list[Token], list[Candidate]]


class CompactTagger:
    def __init__(self, folder: Path = SHIPPED_MODEL) -> None:
        self._session, self._lexicon = read_model(folder)

    def tag(self, texts: Sequence[str]) -> list[TaggedText]:
        sentences: list[list[list[Token]]] = [[] for _ in texts]
        candidates: list[list[Candidate]] = [[] for _ in texts]
        unread = _sentences(texts)
        while window := list(islice(unread, _WINDOW_SENTENCES)):
            for sentence, (tokens, found) in zip(window, self._analyse(window), strict=True):
                sentences[sentence.text_index].append(tokens)
                candidates[sentence.text_index] += found
        return [
            TaggedText(text, tokens, settle_types(text, found))
            for text, tokens, found in zip(texts, sentences, candidates, strict=True)
        ]

    def _analyse(self, window: list[_Sentence]) -> list[_Analysis]:
        batches = _batches_by_length(window)
        results = run_batches(self._run, [[window[i] for i in batch] for batch in batches])
        analyses = {
            index: analysis
            for batch, result in zip(batches, results, strict=True)
            for index, analysis in zip(batch, result, strict=True)
        }
        return [analyses[index] for index in range(len(window))]

    def _run(self, batch: list[_Sentence]) -> list[_Analysis]:
        lengths = np.array([len(sentence.words) for sentence in batch], dtype=np.int32)
        rows = word_features([word for sentence in batch for word in sentence.words], self._lexicon)
        features = np.zeros((len(batch), lengths.max(), rows.shape[1]), dtype=rows.dtype)
        features[np.arange(lengths.max()) < lengths[:, None]] = rows
        outputs = self._session.run(None, {"features": features, "lengths": lengths})

        analyses = []
        for (_, spans, _), pos, boundaries, types in zip(batch, *outputs, strict=True):
            tokens = [
                Token(start, end, POS_TAGS[tag])
                for (start, end), tag in zip(spans, pos[: len(spans)].tolist(), strict=True)
            ]
            candidates = [
                Candidate(spans[first][0], spans[stop - 1][1], types[first:stop].mean(axis=0))
                for first, stop in best_spans(boundaries[: len(spans)])
            ]
            analyses.append((tokens, candidates))
        return analyses


def _sentences(texts: Sequence[str]) -> Iterator[_Sentence]:
    for index, text in enumerate(texts):
        for start, end in passage_spans(text):
            if spans := token_spans(text, start, end):
                yield _Sentence(index, spans, words_at(text, spans))


def _batches_by_length(sentences: list[_Sentence]) -> list[list[int]]:
    batches: list[list[int]] = []
    for index in sorted(range(len(sentences)), key=lambda i: len(sentences[i].words)):
        if not batches or (len(batches[-1]) + 1) * len(sentences[index].words) > _BATCH_TOKENS:
            batches.append([])
        batches[-1].append(index)
    return batches
