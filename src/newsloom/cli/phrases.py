import sys
from collections.abc import Iterator
from dataclasses import asdict, replace
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from newsloom.cli import options
from newsloom.cli.reading import read_with_progress
from newsloom.records import Article

if TYPE_CHECKING:
    from newsloom.tables import ReadOptions

_ROWS_AT_ONCE = 64


def phrases(
    file: Annotated[Path, typer.Argument(help="A table with a title or a text column.")],
    method: Annotated[
        Literal["distinctive", "paper"] | None,
        typer.Option(help="How phrases are chosen.  [default: the desk's setting]"),
    ] = None,
    columns: options.Columns = None,
    encoding: options.Encoding = None,
    sheet: options.Sheet = None,
    home: options.Home = None,
) -> None:
    """Write the key phrases and entities of each row of a table, as JSON Lines.

    An entity's `start` and `end` count characters of the text, or of the title in a row that has
    no text. The desk is left as it is.
    """
    from newsloom.home import settings_of
    from newsloom.phrases import PhraseReader
    from newsloom.tables import write_table

    reader = PhraseReader(settings_of(home).with_phrase_method(method))
    articles = _articles(file, options.read_options(columns, None, None, encoding, sheet))

    def results() -> Iterator[dict[str, object]]:
        while batch := reader.with_languages(list(islice(articles, _ROWS_AT_ONCE))):
            found = zip(batch, reader.phrases(batch), reader.mentions(batch), strict=True)
            for article, key_phrases, mentions in found:
                yield {
                    "id": article.external_id,
                    "phrases": key_phrases,
                    "entities": [asdict(mention) for mention in mentions],
                }

    write_table(results(), sys.stdout, "jsonl", ["id", "phrases", "entities"])


def _articles(file: Path, reading: "ReadOptions") -> Iterator[Article]:
    """Articles with their text untidied, so that offsets hold in the user's own copy of it.

    A row with no id goes by its number. Dates play no part, so none is read and none can be wrong.
    """
    from newsloom.tables import ItemRow, read_items
    from newsloom.tables.cells import as_written

    reading = replace(reading, columns={**reading.columns, "published": ""})
    items = read_items(file, kind="article", first_seen=datetime.now(UTC), options=reading)
    for number, row in enumerate(read_with_progress(items, file), start=1):
        if isinstance(row, ItemRow) and isinstance(row.item, Article):
            article = row.item
            yield replace(
                article,
                external_id=article.external_id or str(number),
                title=article.title and (as_written(row.cells.raw("title")) or article.title),
                text=article.text and (as_written(row.cells.raw("text")) or article.text),
            )
