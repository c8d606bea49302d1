"""The options that the `moods` commands share."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from newsloom.moods import Bloom, LabelSet, read_labels
from newsloom.moods.method import MAX_HASHES, MAX_NEIGHBOURS, MethodName

# Not a Path, which would spoil an address such as hdfs://host/posts.
File = Annotated[str, typer.Argument(metavar="FILE")]
Labels = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="A label set.  [default: the desk's, or the built-in one]"),
]
Out = Annotated[
    str | None,
    typer.Option(metavar="DIR", help="Have Spark's executors write the rows to a new folder."),
]

Method = Annotated[MethodName, typer.Option(help="`paper` has the paper's weights and vote.")]
K = Annotated[int, typer.Option("--k", "-k", min=1, max=MAX_NEIGHBOURS, help="Neighbours.")]
Threshold = Annotated[float, typer.Option(min=0, max=1, help="Smaller weights are dropped.")]
FrequentAbove = Annotated[
    float, typer.Option(min=1, help="The lower bound of high-frequency words, per million.")
]
ContentBelow = Annotated[
    float, typer.Option(min=1, help="The upper bound of content words, per million.")
]
WithBloom = Annotated[bool, typer.Option("--bloom", help="Encode features by a Bloom filter.")]
BloomBits = Annotated[int | None, typer.Option(min=1, help="Implies --bloom.  [default: 999]")]
BloomHashes = Annotated[
    int | None, typer.Option(min=1, max=MAX_HASHES, help="Implies --bloom.  [default: 3]")
]

Engine = Annotated[Literal["local", "spark"], typer.Option()]
Master = Annotated[
    str | None, typer.Option(metavar="URL", help="Spark's master.  [default: local[*]]")
]
SparkConf = Annotated[list[str] | None, typer.Option(metavar="KEY=VALUE", help="A Spark setting.")]


def bloom_filter(wanted: bool, bits: int | None, hashes: int | None) -> Bloom | None:
    usual = Bloom()
    return Bloom(bits or usual.bits, hashes or usual.hashes) if wanted or bits or hashes else None


def label_set(file: Path | None, home: Path | None) -> LabelSet:
    from newsloom.home import settings_of

    return read_labels(file or settings_of(home).moods.label_file)
