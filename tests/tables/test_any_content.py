"""Seeded fuzzing of the readers: nothing written is lost, and nothing typed is a crash."""

import csv
import io
import json
import random

import pytest

from newsloom.tables import TableError, read_table, write_table

PIECES = [*"\"',;|\t\n {}[]:\\=-@é🌉0", '""', "NA", "#REF!", "text", "late", "01/02/2024"]
FIELDS = ["id", "text", "title", "date", "links", "repost", "lang", "url", "user", "attributes"]


def scribble(rng, most=8):
    return "".join(rng.choices(PIECES, k=rng.randint(1, most)))


def json_value(rng, depth=0):
    members = range(rng.randrange(4) if depth < 3 else 0)
    match rng.randrange(5):
        case 0:
            return [json_value(rng, depth + 1) for _ in members]
        case 1:
            return {rng.choice([*FIELDS, "0"]): json_value(rng, depth + 1) for _ in members}
        case 2:
            return rng.choice([None, True, -1, 1e308, float("inf"), 10**30, "http://[", "\ud83d"])
    return scribble(rng)


@pytest.mark.parametrize("format", ["csv", "jsonl"])
def test_any_text_comes_back_from_an_export(save, format):
    rng = random.Random(format)
    rows = [{"id": str(n), "text": scribble(rng)} for n in range(2000)]
    stream = io.BytesIO()
    write_table(rows, stream, format, ["id", "text"])
    table = read_table(save(stream.getvalue(), f"news.{format}"), ["id", "text"])
    assert [row["text"] for row in table] == [row["text"].strip() or None for row in rows]


@pytest.mark.parametrize("delimiter", ",;\t|")
def test_any_cell_that_the_csv_module_quotes_is_read_as_written(read, delimiter):
    rng = random.Random(delimiter)
    texts = [f"a{scribble(rng)}z" for _ in range(500)]
    if delimiter == "\t":
        # Lines that each have a row's tabs are taken for rows with stray quotes.
        texts = [text for text in texts if not {"\t", "\n"} <= set(text)]
    stream = io.StringIO()
    csv.writer(stream, delimiter=delimiter).writerows([("id", "text"), *enumerate(texts)])
    assert read(stream.getvalue()).texts == texts


@pytest.mark.parametrize("kind", ["article", "post"])
def test_any_json_value_in_any_field_gives_an_item_or_a_refusal(read, kind):
    rng = random.Random(kind)
    rows = [{field: json_value(rng) for field in rng.sample(FIELDS, 4)} for _ in range(1000)]
    outcome = read("\n".join(map(json.dumps, rows)), "news.jsonl", kind=kind, date_order="dmy")
    assert sorted(outcome.lines + outcome.refused_lines) == list(range(1, 1001))


@pytest.mark.parametrize("name", ["news.csv", "news.json"])
def test_any_file_gives_rows_or_a_message_that_names_it(read, name):
    rng = random.Random(name)
    for _ in range(150):
        start = rng.choice(["", "id,text,date\n", "text\tlinks\n", json.dumps(json_value(rng))])
        try:
            outcome = read(start + rng.choice(["", scribble(rng, 30)]), name)
            names = [item.source for item in outcome.items] + [r.file for r in outcome.refusals]
        except TableError as error:
            names = [str(error)[: len(name)]]
        assert set(names) == {name}
