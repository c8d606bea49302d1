"""The options that the sentiment commands share."""

from typing import Annotated

import typer

from newsloom.errors import NewsloomError

Model = Annotated[
    str | None,
    typer.Option(
        metavar="DIR",
        help="A trained folder, or an ONNX model's name on Hugging Face.  "
        "[default: the desk's model for each language]",
    ),
]
Lang = Annotated[
    str | None,
    typer.Option(metavar="CODE", help="The language of rows that name none.  [default: guessed]"),
]
Labels = Annotated[
    str | None,
    typer.Option(metavar="LIST", help="What labels mean, as in 0=negative,1=neutral,2=positive."),
]


def language_code(option: str) -> str:
    from newsloom.tables.cells import as_language

    if code := as_language(option):
        return code
    raise NewsloomError(f"--lang {option} is no language. Give a code such as en or de.")
