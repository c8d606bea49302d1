"""The Spark engine on two executor processes. The commands use the session that they find."""

import gzip
import json
import os
import signal

import polars as pl
import psutil
import pytest

from newsloom.mood_engines.spark import SparkEngine
from newsloom.moods import DEFAULT_LABELS
from newsloom.moods.evaluation.cross_validation import cross_validate
from newsloom.moods.model import name_winners
from newsloom.moods.posts import prepare
from newsloom.moods.spark import blocks
from newsloom.moods.spark.cross_validation import predict_held_out
from newsloom.moods.spark.files import read_posts
from newsloom.moods.spark.session import spark_session
from tests.moods import transcription
from tests.moods.corpora import GAP, LABELS, METHODS, examples, marked

pytestmark = [pytest.mark.xdist_group("spark"), pytest.mark.usefixtures("spark")]

SPARK = ("--engine", "spark")
PAIRS = examples(240)
NEW = [text for text, _ in examples(40, seed=9)] + ["unheard of", ""]
BOUNDS = ("--frequent-above", GAP["frequent_above"], "--content-below", GAP["content_below"])


@pytest.fixture(scope="module")
def spark():
    # Optimising compilers and parallel collectors cost more than they save in so short a life.
    java = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
    settings = {
        "spark.driver.memory": "1g",
        "spark.driver.extraJavaOptions": java,
        "spark.executor.extraJavaOptions": java,
        "spark.sql.shuffle.partitions": "2",
        "spark.sql.codegen.wholeStage": "false",
        "spark.shuffle.io.maxRetries": "0",
        "spark.locality.wait": "0",
    }
    with spark_session("local-cluster[2,1,1024]", settings) as session:
        yield session


@pytest.fixture
def labelled(table):
    return table("labelled.jsonl", [{"text": text, "label": label} for text, label in PAIRS])


@pytest.fixture
def new(table):
    return table("new.jsonl", [{"text": text} for text in NEW])


def held_out(spark, file, method):
    table = read_posts(spark, str(file), lambda _: {"text": "text", "label": "label"})
    return predict_held_out(table, LABELS, DEFAULT_LABELS, method, 3, [method.k])


def java_processes(spark):
    driver = psutil.Process(spark.sparkContext._gateway.proc.pid)
    return [driver, *(each for each in driver.children() if each.status() != psutil.STATUS_ZOMBIE)]


def labels_of(results):
    return [label for _, (winners,) in results.collect() for label in name_winners(winners, LABELS)]


def test_spark_on_this_machine_listens_on_loopback_only(spark):
    sockets = [each for process in java_processes(spark) for each in process.net_connections()]
    addresses = {each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN}
    assert {address.removeprefix("::ffff:") for address in addresses} == {"127.0.0.1"}


def test_posts_in_memory_are_scored_at_several_k_as_on_the_local_engine(spark):
    texts, labels = zip(*PAIRS, strict=True)
    job = (prepare(texts, DEFAULT_LABELS), pl.Series(labels), METHODS["paper"], 3, [2, 30])
    on_spark = SparkEngine(spark, reader=None).validate(*job)
    assert [s.confusion.tolist() for s in on_spark] == [
        s.confusion.tolist() for s in cross_validate(*job)
    ]


def test_blend_in_four_blocks_equals_the_transcription(spark, labelled, monkeypatch):
    monkeypatch.setattr(blocks, "MAX_BLOCK_POSTS", 60)
    results = held_out(spark, labelled, METHODS["blend"])
    assert results.getNumPartitions() == 4
    assert labels_of(results) == transcription.cross_validate(PAIRS, METHODS["blend"], 3)


def test_evaluation_of_parquet_with_a_filter_equals_the_local_one(newsloom, tmp_path):
    file = tmp_path / "posts.parquet"
    rows = [*PAIRS, ("bar", None), ("bar bat", "JOY\t")]
    pl.DataFrame(rows, ["Tweet.Text", "Mood"], orient="row").write_parquet(file)
    command = (
        "moods",
        "evaluate",
        file,
        "--json",
        "--method",
        "paper",
        "--bloom-bits",
        30,
        *BOUNDS,
    )
    outcome = newsloom(*command, *SPARK)
    assert outcome.rows == newsloom(*command).rows
    assert "Left out 1 row" in outcome.err


def test_model_from_spark_predicts_as_the_transcription_on_both_engines(
    newsloom, labelled, new, tmp_path
):
    options = ("--k", 10, "--threshold", 0.04, *BOUNDS)
    newsloom("moods", "train", labelled, "--out", tmp_path / "model", "--method", "paper")
    newsloom("moods", "train", labelled, "--out", tmp_path / "model", *options, *SPARK)
    assert not (tmp_path / "model/moods.unfinished").exists()
    expected = transcription.predict(PAIRS, NEW, METHODS["blend"])
    expected = [{"id": str(n), "label": label} for n, label in enumerate(expected, start=1)]
    command = ("moods", "predict", new, "--model", tmp_path / "model")
    assert newsloom(*command, *SPARK).rows == expected
    assert newsloom(*command).rows == expected


def test_local_model_shows_the_same_neighbours_on_spark(newsloom, labelled, new, tmp_path):
    newsloom("moods", "train", labelled, "--out", tmp_path / "m", "--method", "paper", *BOUNDS)
    command = ("moods", "predict", new, "--model", tmp_path / "m", "--neighbours", 2, "--with-text")
    newsloom(*command, *SPARK, "--out", tmp_path / "out")
    parts = sorted((tmp_path / "out").glob("part-*"))
    written = [json.loads(line) for part in parts for line in part.read_text().splitlines()]
    assert written == newsloom(*command).rows


def test_labelling_equals_the_local_one_and_counts_damaged_lines(newsloom, tmp_path):
    lines = [json.dumps({"text": text, "id": n or None}) for n, text in enumerate(marked(200))]
    file = tmp_path / "raw.jsonl.gz"
    file.write_bytes(gzip.compress("\n".join([*lines, '{"text": "cut sho']).encode()))
    outcome = newsloom("moods", "label", file, "--balance", *SPARK)
    assert outcome.rows == newsloom("moods", "label", file, "--balance").rows != []
    assert "Left out 1 row" in outcome.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["evaluate", "absent.jsonl"], "Path does not exist"),
        (["evaluate", "posts.csv"], "no rows of JSON Lines or Parquet"),
        (["evaluate", "new.jsonl"], "has no label column (found: text)"),
        (["predict", "new.jsonl", "--model", "absent"], "missing or damaged"),
        (["train", "labelled.jsonl", "--out", "."], "neither empty nor a mood model"),
    ],
)
@pytest.mark.usefixtures("labelled", "new")
def test_mistake_gets_one_clear_line(newsloom, tmp_path, arguments, message):
    (tmp_path / "posts.csv").write_text("text,label\nbar,joy\n")
    command, *rest = arguments
    paths = (each if each.startswith("--") else tmp_path / each for each in rest)
    (line,) = newsloom("moods", command, *paths, *SPARK, status=1).err.splitlines()
    assert message in line


def test_labels_equal_the_transcription_when_an_executor_is_killed(spark, labelled, tmp_path):
    method, note = METHODS["paper, regular words"], tmp_path / "killed"
    results = held_out(spark, labelled, method)
    executors = {
        process.pid
        for process in java_processes(spark)
        if any(part.endswith("ExecutorBackend") for part in process.cmdline())
    }
    assert len(executors) == 2

    def kill_own_executor_once(result):
        # By now the executor holds cached blocks and shuffle files that the job still needs.
        (own,) = executors.intersection(each.pid for each in psutil.Process().parents()) or [None]
        try:
            with note.open("x") as file:
                file.write(str(own))
        except FileExistsError:
            return result
        os.kill(own, signal.SIGKILL)
        os._exit(1)

    labels = labels_of(results.map(kill_own_executor_once))
    assert not psutil.pid_exists(int(note.read_text()))
    assert labels == transcription.cross_validate(PAIRS, method, 3)
