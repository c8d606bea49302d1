"""Quality and speed of the sentiment model beside VADER: `python benchmarks/sentiment.py DATA`."""

import argparse
import gzip
import json
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from sklearn.metrics import accuracy_score, f1_score, recall_score
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from newsloom.sentiment import load_model

BATCH = 256
VADER_NEUTRAL = 0.05  # The bound that VADER's authors recommend.

Labeller = Callable[[Sequence[str]], list[str]]


def newsloom_labeller(folder: Path | None) -> Labeller:
    model = load_model(folder)
    return lambda texts: [sentiment.label for sentiment in model.predict(texts)]


def vader_labeller() -> Labeller:
    analyzer = SentimentIntensityAnalyzer()

    def label(text: str) -> str:
        score = analyzer.polarity_scores(text)["compound"]
        if abs(score) < VADER_NEUTRAL:
            return "neutral"
        return "positive" if score > 0 else "negative"

    return lambda texts: [label(text) for text in texts]


def report(name: str, labeller: Labeller, texts: list[str], gold: list[str]) -> float:
    """Print one row and return the rate. There is one pass, so that no cache has met the texts."""
    started = time.process_time()
    labels = [
        label for at in range(0, len(texts), BATCH) for label in labeller(texts[at : at + BATCH])
    ]
    rate = len(texts) / (time.process_time() - started)
    recalls = recall_score(gold, labels, average=None)
    print(
        f"| {name} | {recalls.mean():.3f} | {' / '.join(f'{recall:.2f}' for recall in recalls)} "
        f"| {f1_score(gold, labels, average='macro'):.3f} | {accuracy_score(gold, labels):.3f} "
        f"| {rate:,.0f} |"
    )
    return rate


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds sentiment/*.jsonl.gz")
    parser.add_argument("--set", default="tweeteval-test", help="which of those files to score")
    parser.add_argument("--model", type=Path, help="a model's folder; the shipped one by default")
    arguments = parser.parse_args()

    with gzip.open(arguments.data / "sentiment" / f"{arguments.set}.jsonl.gz") as lines:
        rows = [json.loads(line) for line in lines]
    texts, gold = [row["text"] for row in rows], [row["label"] for row in rows]

    print(f"{arguments.set}: {len(rows):,} posts\n")
    print(
        "| model | macro recall | negative / neutral / positive | macro F1 | accuracy | posts/s |"
    )
    print("| --- " * 6 + "|")
    ours = report("Newsloom", newsloom_labeller(arguments.model), texts, gold)
    peer = report("VADER", vader_labeller(), texts, gold)
    print(f"\nNewsloom scores {ours / peer:.1f} times as many posts per CPU second as VADER.")


if __name__ == "__main__":
    main()
