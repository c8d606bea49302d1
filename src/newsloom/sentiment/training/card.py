"""The card that says what a trained model learned from, how well it did, and where it fails."""

from collections.abc import Iterator, Sequence

from newsloom.sentiment.folders import Kind, ModelFiles
from newsloom.sentiment.training.outcome import Trained
from newsloom.sentiment.windows import ENCODER_WINDOW, MOST_WINDOWS

_KINDS: dict[Kind, str] = {
    "svm": "a linear SVM",
    "cnn": "a convolutional network over words",
    "ensemble": "an ensemble of a linear SVM and a convolutional network",
    "encoder": "a fine-tuned transformer with 8-bit weights",
}


def card_of(
    name: str, trained: Trained, data: str, licence: str, limits: Sequence[str] = ()
) -> str:
    """`data` and `licence` are Markdown. `limits` add to those that follow from the model."""
    model = trained.model
    lines = [
        f"# {name}",
        "",
        f"Labels a text {', '.join(model.labels[:-1])} or {model.labels[-1]}. "
        f"It is {_KINDS[model.kind]}.",
        "",
        f"- Languages: {', '.join(model.languages)}",
        *(f"- {subject}: {choice}" for subject, choice in trained.choices.items()),
        *("", "## Data", "", data),
        *("", "## Licence", "", licence),
        *("", "## Scores", "", *_scores(trained)),
        *("", "## Limits", "", *(f"- {limit}" for limit in (*limits, *_limits(model)))),
    ]
    return "\n".join(lines) + "\n"


def _scores(trained: Trained) -> Iterator[str]:
    yield "On the validation examples. They also settled the calibration and any choice above, so"
    yield "expect a little less on new texts."
    if trained.model.kind != "encoder":
        yield "After these scores were taken, the model was trained again with those examples too."
    yield ""
    yield "| part | examples | accuracy | macro recall | macro F1 | mix of labels |"
    yield "| --- | --- | --- | --- | --- | --- |"
    for part, each in trained.quality.items():
        figures = " | ".join(f"{x:.3f}" for x in (each.accuracy, each.macro_recall, each.macro_f1))
        mix = ", ".join(f"{one.share:.0%} {label}" for label, one in each.classes.items())
        yield f"| {part} | {each.examples:,} | {figures} | {mix} |"


def _limits(model: ModelFiles) -> Iterator[str]:
    yield "It measures tone, not approval: grief for victims and anger at them are both negative."
    yield "It does less well on texts unlike its data, misses sarcasm, and shares its data's bias."
    yield (
        "It is calibrated to give each label as often as the validation examples have it. For "
        "texts with another mix, its shares tend to lie between the true ones and those."
    )
    if "neutral" not in model.labels:
        yield "It knows no neutral, so it gives a side even to a plain statement of fact."
    if not model.targets:
        yield "It judges a target by the tone of its clause, which is the same for all named there."
    if model.kind == "encoder":
        yield (
            f"It reads {ENCODER_WINDOW} tokens at once, and at most {MOST_WINDOWS} such windows of "
            "a text. It learned from the first window of each."
        )
    else:
        yield "It needs spaces between words, except in Chinese and Japanese."
