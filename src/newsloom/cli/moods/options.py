"""The groups of options that the `moods` commands share."""

import sys
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from newsloom.cli import options
from newsloom.cli.option_groups import OptionGroup
from newsloom.cli.reading import read_with_progress
from newsloom.cli.terminal import count, tell
from newsloom.errors import NewsloomError
from newsloom.moods.method import (
    DEFAULT_METHOD,
    MAX_HASHES,
    MAX_NEIGHBOURS,
    Bloom,
    Method,
    MethodName,
)

if TYPE_CHECKING:
    from newsloom.mood_engines.engine import Engine
    from newsloom.mood_engines.output import Output
    from newsloom.moods import LabelSet


def _method(
    method: Annotated[
        MethodName, Option(help="`blend` is more accurate; `paper` is MR-SAT as published.")
    ] = DEFAULT_METHOD.name,
    k: Annotated[
        int, Option("--k", "-k", min=1, max=MAX_NEIGHBOURS, help="How many neighbours vote.")
    ] = DEFAULT_METHOD.k,
    threshold: Annotated[
        float, Option(min=0, max=1, help="Features with smaller weights are dropped.")
    ] = DEFAULT_METHOD.threshold,
    frequent_above: Annotated[
        float, Option(min=1, help="The lower bound of high-frequency words, per million.")
    ] = DEFAULT_METHOD.frequent_above,
    content_below: Annotated[
        float, Option(min=1, help="The upper bound of content words, per million.")
    ] = DEFAULT_METHOD.content_below,
    bloom: Annotated[bool, Option("--bloom", help="Encode features by a Bloom filter.")] = False,
    bloom_bits: Annotated[
        int | None, Option(min=1, help="The filter's size; implies --bloom.  [default: 999]")
    ] = None,
    bloom_hashes: Annotated[
        int | None, Option(min=1, max=MAX_HASHES, help="Its hashes; implies --bloom.  [default: 3]")
    ] = None,
) -> Method:
    chosen = None
    if bloom or bloom_bits or bloom_hashes:
        chosen = Bloom(bloom_bits or Bloom().bits, bloom_hashes or Bloom().hashes)
    return Method(method, k, threshold, frequent_above, content_below, chosen)


def _label_set(
    labels: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="Each label's markers, in TOML.  [default: the desk's, or the built-in set]",
        ),
    ] = None,
    home: options.Home = None,
) -> "LabelSet":
    from newsloom.home import settings_of
    from newsloom.moods import read_labels

    return read_labels(labels or settings_of(home).moods.label_file)


def _output(
    format: Annotated[
        Literal["jsonl", "csv"], Option(help="`csv` opens in a spreadsheet.")
    ] = "jsonl",
    out: Annotated[
        str | None,
        Option(metavar="DIR", help="Have Spark's executors write JSON Lines to a new folder."),
    ] = None,
) -> "Output":
    from newsloom.mood_engines.output import Output

    if out and format != "jsonl":
        raise NewsloomError(f"--out writes only JSON Lines. Leave out --out or --format {format}.")
    return Output(sys.stdout, format, out)


def _engine(
    engine: Annotated[Literal["local", "spark"], Option(help="Where the work runs.")] = "local",
    master: Annotated[
        str | None, Option(metavar="URL", help="Spark's master.  [default: local[*]]")
    ] = None,
    spark_conf: Annotated[
        list[str] | None, Option(metavar="KEY=VALUE", help="A Spark setting.")
    ] = None,
    columns: options.Columns = None,
    encoding: options.Encoding = None,
    sheet: options.Sheet = None,
) -> AbstractContextManager["Engine"]:
    from newsloom.mood_engines.engine import open_engine
    from newsloom.mood_engines.reader import Reader

    if engine == "spark":
        master = master or "local[*]"
    elif master is not None or spark_conf:
        flag = "--spark-conf" if spark_conf else "--master"
        raise NewsloomError(f"{flag} is for Spark. Leave it out, or add --engine spark.")
    reading = options.read_options(columns, None, None, encoding, sheet)
    settings = dict(pair.partition("=")[::2] for pair in spark_conf or ())
    return open_engine(Reader(reading, read_with_progress, _tell_left_out), master, settings)


def _tell_left_out(rows: int) -> None:
    if rows:
        tell(f"Left out {count(rows, 'row')}: unreadable, or lacking a text or a label.")


File = Annotated[str, Argument(metavar="FILE", help="A table: CSV, xlsx, JSON Lines, Parquet, ...")]
MethodOptions = Annotated[Method, OptionGroup(_method)]
LabelOptions = Annotated["LabelSet", OptionGroup(_label_set)]
OutputOptions = Annotated["Output", OptionGroup(_output)]
EngineOptions = Annotated[AbstractContextManager["Engine"], OptionGroup(_engine)]
