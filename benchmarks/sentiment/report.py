"""The table of scores that the sentiment benchmarks print."""

from collections.abc import Sequence

from newsloom.sentiment import SentimentModel
from newsloom.sentiment.passages import Example
from newsloom.sentiment.quality import Quality, judged_quality

HEADER = (
    "| set | model | accuracy | macro recall | macro F1 | recall by class |\n" + "| --- " * 6 + "|"
)


def quality_on(model: SentimentModel, examples: Sequence[Example]) -> Quality:
    sentiments = model.predict([example.passage for example in examples])
    return judged_quality(list(zip((each.label for each in examples), sentiments, strict=True)))


def print_row(data_set: str, model: str, quality: Quality) -> None:
    recalls = " / ".join(f"{each.recall:.2f}" for each in quality.classes.values())
    print(
        f"| {data_set} | {model} | {quality.accuracy:.4f} | {quality.macro_recall:.4f} "
        f"| {quality.macro_f1:.4f} | {recalls} |",
        flush=True,
    )
