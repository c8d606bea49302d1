"""Train the shipped English sentiment model. It takes about two hours on one core."""

import argparse
from pathlib import Path

from newsloom.sentiment.folders import SHIPPED, check_destination, save_model
from newsloom.sentiment.training.card import card_of
from newsloom.sentiment.training.encoder import ENGLISH_BASE, train_encoder
from training.sentiment import card, corpus

_STEPS_PER_REPORT = 100


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds sentiment/ and tweets/")
    parser.add_argument(
        "--checkpoint", type=Path, help="a file that keeps the progress, to go on from after a stop"
    )
    parser.add_argument("--out", type=Path, default=SHIPPED, help="the model folder to replace")
    arguments = parser.parse_args()

    check_destination(arguments.out, replace=True)
    epochs, validation = corpus.epochs(arguments.data), corpus.validation(arguments.data)
    trained = train_encoder(epochs, validation, ["en"], ENGLISH_BASE, arguments.checkpoint, _report)
    text = card_of(SHIPPED.name, trained, card.DATA, card.LICENCE, card.LIMITS)
    save_model(trained.model, text, arguments.out, replace=True)
    print(text)


def _report(task: str, done: int, steps: int) -> None:
    if done % _STEPS_PER_REPORT == 0:
        print(f"{task}: {done:,} of {steps:,}", flush=True)


if __name__ == "__main__":
    main()
