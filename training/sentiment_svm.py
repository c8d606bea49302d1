"""Train the shipped English sentiment model: `python training/sentiment_svm.py DATA`."""

import argparse
import gzip
import json
from pathlib import Path
from typing import get_args

from newsloom.records import Polarity
from newsloom.sentiment.model import SHIPPED, save_model
from newsloom.sentiment.svm_training import Example, train_svm

# Each set and its weight. Tweets on topics of the day are nearest to reactions to news, while the
# other two sets bring most of the negative examples.
TRAINING = {"tweeteval-train": 1.0, "tse-train": 0.5, "goemotions-train": 0.5}
VALIDATION = {"tweeteval-dev": 1.0, "goemotions-dev": 0.25}


def read_examples(data: Path, sets: dict[str, float]) -> list[Example]:
    examples = []
    for name, weight in sets.items():
        with gzip.open(data / "sentiment" / f"{name}.jsonl.gz") as lines:
            for row in map(json.loads, lines):
                # GoEmotions' label is an emotion, and some emotions have no polarity.
                label = row.get("sentiment", row["label"])
                if label in get_args(Polarity):
                    examples.append(Example(row["text"], label, weight))
    return examples


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds sentiment/*.jsonl.gz")
    parser.add_argument("--out", type=Path, default=SHIPPED, help="where to save the model")
    arguments = parser.parse_args()

    validation = read_examples(arguments.data, VALIDATION)
    held_out = {example.text for example in validation}
    training = [
        example
        for example in read_examples(arguments.data, TRAINING)
        if example.text not in held_out
    ]
    trained = train_svm(training, validation, languages=["en"])
    save_model(trained.model, arguments.out)

    print(f"{len(training):,} training and {len(validation):,} validation examples")
    for c, recall in trained.recall_by_c.items():
        print(f"C = {c:<5}  validation macro recall {recall:.3f}")
    print(f"Saved {len(trained.model.classifier.weights):,} terms to {arguments.out}")


if __name__ == "__main__":
    main()
