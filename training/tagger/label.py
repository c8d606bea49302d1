"""Step 1: has the teachers label sentences, a shard at a time. It resumes where it was stopped."""

import argparse
import json
from pathlib import Path

from newsloom.text.tagger.tokens import token_spans
from training.tagger.corpus import shards
from training.tagger.teachers import BertTeacher, SpacyTeacher, certainly_outside


def label(data: Path, work: Path, count: int) -> None:
    work.mkdir(parents=True, exist_ok=True)
    bert, spacy = BertTeacher(work), SpacyTeacher()
    for number, (named, plain) in enumerate(shards(data, count)):
        path = work / f"shard-{number:03}.json"
        if path.exists():
            continue
        sentences = [_words(sentence) for sentence in named + plain]
        names = bert.probabilities(sentences[: len(named)])
        names += [certainly_outside(len(words)) for words in sentences[len(named) :]]
        rows = [
            {
                "text": text,
                "names": probabilities.astype(float).round(3).tolist(),
                "pos": [token.pos_ for token in doc],
                "entities": [(entity.start, entity.end, entity.label_) for entity in doc.ents],
            }
            for index, (text, probabilities, doc) in enumerate(
                zip(named + plain, names, spacy.annotate(sentences), strict=True)
            )
            # BERT is spared sentences with no capitals, but some of those hide a lower-case name.
            if index < len(named) or all(token.pos_ != "PROPN" for token in doc)
        ]
        partial = path.with_suffix(".partial")
        partial.write_text(json.dumps(rows), encoding="utf-8")
        partial.replace(path)
        print(f"{path.name}: {sum(len(row['pos']) for row in rows):,} tokens", flush=True)


def _words(sentence: str) -> list[str]:
    return [sentence[start:end] for start, end in token_spans(sentence, 0, len(sentence))]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data")
    parser.add_argument("work", type=Path, help="a folder for the labelled shards")
    parser.add_argument("--shards", type=int, default=20)
    arguments = parser.parse_args()
    label(arguments.data, arguments.work, arguments.shards)
