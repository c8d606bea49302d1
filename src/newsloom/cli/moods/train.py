from typing import Annotated

import typer

from newsloom.cli import options as common
from newsloom.cli.moods import options
from newsloom.cli.moods.engines import open_engine
from newsloom.cli.terminal import count, tell
from newsloom.moods.method import DEFAULT_METHOD, Method


def train(
    file: options.File,
    out: Annotated[str, typer.Option(metavar="DIR", help="The model's folder.")],
    method: options.Method = DEFAULT_METHOD.name,
    k: options.K = DEFAULT_METHOD.k,
    threshold: options.Threshold = DEFAULT_METHOD.threshold,
    frequent_above: options.FrequentAbove = DEFAULT_METHOD.frequent_above,
    content_below: options.ContentBelow = DEFAULT_METHOD.content_below,
    bloom: options.WithBloom = False,
    bloom_bits: options.BloomBits = None,
    bloom_hashes: options.BloomHashes = None,
    labels: options.Labels = None,
    engine: options.Engine = "local",
    master: options.Master = None,
    spark_conf: options.SparkConf = None,
    columns: common.Columns = None,
    encoding: common.Encoding = None,
    sheet: common.Sheet = None,
    home: common.Home = None,
) -> None:
    """Train a mood model from a table's `text` and `label`.

    Markers, emoticons and emoji are stripped from the texts first.
    """
    encoded = options.bloom_filter(bloom, bloom_bits, bloom_hashes)
    chosen = Method(method, k, threshold, frequent_above, content_below, encoded)
    markers = options.label_set(labels, home)
    reading = common.read_options(columns, None, None, encoding, sheet)
    with open_engine(engine, master, spark_conf, reading) as opened:
        posts, names = opened.train(file, chosen, markers, out)
    tell(f"Saved a model of {count(posts, 'post')} and {count(names, 'label')} in {out}.")
