"""The table of scores that the sentiment benchmarks print."""

from collections.abc import Sequence

from newsloom.sentiment import SentimentModel
from newsloom.sentiment.passages import Example
from newsloom.sentiment.quality import Quality, judged_quality

HEADER = (
    "| set | model | accuracy | macro recall | macro F1 | recalls | shares given | true shares |\n"
    "| --- | --- | --- | --- | --- | --- | --- | --- |"
)


def quality_on(model: SentimentModel, examples: Sequence[Example]) -> Quality:
    sentiments = model.predict([example.passage for example in examples])
    return judged_quality(list(zip((each.label for each in examples), sentiments, strict=True)))


def print_row(data_set: str, model: str, quality: Quality) -> None:
    overall = (f"{each:.4f}" for each in (quality.accuracy, quality.macro_recall, quality.macro_f1))
    by_class = (
        " / ".join(f"{getattr(each, figure):.3f}" for each in quality.classes.values())
        for figure in ("recall", "predicted_share", "share")
    )
    print("|", " | ".join([data_set, model, *overall, *by_class]), "|", flush=True)
