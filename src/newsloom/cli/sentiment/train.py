from collections import Counter
from collections.abc import Sequence
from math import sqrt
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from newsloom.cli import options
from newsloom.cli.sentiment.evaluate import summary
from newsloom.cli.sentiment.options import File, Labels, TableOptions, language_code
from newsloom.cli.terminal import count, progress_bars, show, tell
from newsloom.errors import NewsloomError
from newsloom.extras import needing

if TYPE_CHECKING:
    from newsloom.sentiment.passages import Example
    from newsloom.sentiment.quality import Quality

_FEWEST_TO_TRUST = 50


def train(
    file: File,
    *,
    out: Annotated[Path, typer.Option(metavar="DIR", help="A new or empty folder for the model.")],
    kind: Annotated[
        Literal["svm", "cnn", "ensemble", "encoder"],
        typer.Option(help="svm is the quickest. encoder is the best on posts, and the slowest."),
    ] = "ensemble",
    vectors: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A word2vec or GloVe file, for any kind but encoder."),
    ] = None,
    base: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The BERT that an encoder starts from, or its folder."),
    ] = None,
    langs: Annotated[
        list[str] | None,
        typer.Option("--lang", metavar="CODE", help="The model's language.  [default: the rows']"),
    ] = None,
    labels: Labels = None,
    licence: Annotated[
        str, typer.Option(metavar="TEXT", help="The data's licence, for the model's card.")
    ] = "not stated",
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace the sentiment model that --out holds.")
    ] = False,
    reading: TableOptions,
    home: options.Home = None,
) -> None:
    """Train a model on a table with `text` and `label`, and perhaps `target`."""
    from newsloom.cli.sentiment.rows import read_labelled
    from newsloom.home import settings_of
    from newsloom.sentiment.folders import check_destination, save_model
    from newsloom.sentiment.training.card import card_of
    from newsloom.sentiment.training.corpus import languages_of, split

    if (vectors and kind == "encoder") or (base and kind != "encoder"):
        raise NewsloomError("--base is only for --kind encoder, and --vectors for the other kinds.")
    out = out.expanduser()
    check_destination(out, replace)
    rows = read_labelled(file, reading, labels)
    languages = sorted(set(map(language_code, langs or ()))) or languages_of(
        [(row.text, row.lang) for row, _ in rows], settings_of(home).language
    )
    examples = [example for row, example in rows if row.lang in (None, *languages)]
    if foreign := len(rows) - len(examples):
        tell(f"Left out {count(foreign, 'row')} in a language other than {', '.join(languages)}.")
    training, validation = split(examples)

    with progress_bars() as bars, needing("train"):
        bar = bars.add_task("Starting", total=None)

        def progress(task: str, done: int, steps: int) -> None:
            bars.update(bar, description=task, completed=done, total=steps)

        if kind == "encoder":
            from newsloom.sentiment.training.encoder import epochs_of, train_encoder

            trained = train_encoder(
                epochs_of(training), validation, languages, base, None, progress
            )
        else:
            from newsloom.sentiment.training.word_models import train_word_model

            trained = train_word_model(kind, training, validation, languages, vectors, progress)

    terms = f"The data's licence: {licence}. Any base model or word vectors keep their own."
    card = card_of(
        out.resolve().name, trained, _data_for_the_card(file, examples, len(validation)), terms
    )
    save_model(trained.model, card, out, replace)
    for part, quality in trained.quality.items():
        show(f"{part}, validated on {summary(quality)}")
    if warning := _warning([*trained.quality.values()][-1]):
        tell(f"{warning} Label more rows before you rely on this model.")
    tell(
        f"Saved the model for {', '.join(languages)} and its card in {out}. Use it with "
        f"--model {out}, or name it in the desk's setting sentiment.models.{languages[0]}."
    )


def _warning(quality: "Quality") -> str | None:
    if quality.examples < _FEWEST_TO_TRUST:
        return "So few examples say little about how well it does."
    if quality.macro_recall <= 1 / len(quality.classes) + 1 / sqrt(quality.examples):
        return "That is hardly better than guessing."
    return None


def _data_for_the_card(file: Path, examples: Sequence["Example"], held: int) -> str:
    labels = sorted(Counter(example.label for example in examples).items())
    return (
        f"{count(len(examples), 'row')} of `{file.name}`: "
        f"{', '.join(f'{rows:,} {label}' for label, rows in labels)}. "
        f"{held:,} of them were held out for validation."
    )
