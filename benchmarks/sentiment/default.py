"""The default model beside VADER, on tweets and on targets in news sentences."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from benchmarks.sentiment.report import HEADER, print_row, quality_on
from newsloom.sentiment import load_model
from newsloom.sentiment.passages import Example
from newsloom.sentiment.quality import Quality, quality_of
from newsloom.sentiment.targets import clause_about
from training.sentiment.corpus import read

LABELS = ("negative", "neutral", "positive")
VADER_NEUTRAL = 0.05  # The bound that VADER's authors recommend.


def vader_quality(examples: Sequence[Example]) -> Quality:
    """VADER knows no targets, so it is given the clause about each."""
    analyzer = SentimentIntensityAnalyzer()
    scores = [analyzer.polarity_scores(clause_about(each.passage))["compound"] for each in examples]
    given = [(score > -VADER_NEUTRAL) + (score >= VADER_NEUTRAL) for score in scores]
    return quality_of(LABELS, [LABELS.index(each.label) for each in examples], given)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds sentiment/*.jsonl.gz")
    parser.add_argument("--sets", nargs="+", default=["tweeteval-test", "newsmtsc-test_rw"])
    parser.add_argument("--model", help="a folder or a name; the shipped model by default")
    arguments = parser.parse_args()

    model = load_model(arguments.model)
    print(HEADER)
    for name in arguments.sets:
        examples = read(arguments.data, name)
        print_row(name, "Newsloom", quality_on(model, examples))
        print_row(name, "VADER", vader_quality(examples))


if __name__ == "__main__":
    main()
