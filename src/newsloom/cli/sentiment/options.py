"""The options that the sentiment commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from newsloom.cli import options
from newsloom.cli.option_groups import OptionGroup
from newsloom.errors import NewsloomError

if TYPE_CHECKING:
    from newsloom.cli.sentiment.judging import RowJudge
    from newsloom.tables import ReadOptions


def language_code(option: str) -> str:
    from newsloom.tables.cells import as_language

    if code := as_language(option):
        return code
    raise NewsloomError(f"--lang {option} is no language. Give a code such as en or de.")


def _judge(
    model: Annotated[
        str | None,
        typer.Option(
            metavar="DIR",
            help="A trained folder, or an ONNX model's name on Hugging Face.  "
            "[default: the desk's model for each language]",
        ),
    ] = None,
    lang: Annotated[
        str | None,
        typer.Option(
            metavar="CODE", help="The language of rows that name none.  [default: guessed]"
        ),
    ] = None,
    home: options.Home = None,
) -> "RowJudge":
    from newsloom.cli.sentiment.judging import RowJudge
    from newsloom.home import settings_of

    return RowJudge(settings_of(home), model, language_code(lang) if lang else None)


def _reading(
    columns: options.Columns = None, encoding: options.Encoding = None, sheet: options.Sheet = None
) -> "ReadOptions":
    return options.read_options(columns, None, None, encoding, sheet)


File = Annotated[Path, typer.Argument(metavar="FILE", help="A table: CSV, xlsx, JSON Lines, ...")]
Labels = Annotated[
    str | None,
    typer.Option(metavar="LIST", help="What labels mean, as in 0=negative,1=neutral,2=positive."),
]
ModelOptions = Annotated["RowJudge", OptionGroup(_judge)]
TableOptions = Annotated["ReadOptions", OptionGroup(_reading)]
