import csv
import io
import json
import random
from dataclasses import fields

import pytest

from newsloom.dates import parse_moment
from newsloom.records import Reaction
from newsloom.tables import read_table, write_table


def written(rows, format):
    write_table(iter(rows), stream := io.BytesIO(), format, list(rows[0]))
    return stream.getvalue()


def cells(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))[1]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@ann", "\t=1", "\r=1", " =1", "＝1"])
def test_text_never_opens_as_a_formula(text):
    assert cells(written([{"a": text, "b": [text]}], "csv")) == [f"'{text}"] * 2


def test_numbers_dates_and_nested_values_are_readable_in_csv():
    row = {"a": -1.5, "b": True, "c": None, "d": parse_moment("2024-03"), "e": ("ferry", "fog")}
    row |= {"f": {"né": 1}, "g": ["a;b"], "h": {}}
    assert cells(written([row], "csv")) == [
        *("-1.5", "true", "", "2024-03", "ferry; fog", '{"né": 1}', '["a;b"]', "")
    ]


def test_json_lines_hold_records_and_keep_a_row_to_a_line():
    row = {"text": "one\u2028two", "reaction": Reaction(positive=2), "at": parse_moment("2024")}
    [line] = written([row], "jsonl").decode().splitlines()
    back = json.loads(line)
    assert (back["text"], back["reaction"]["positive"], back["at"]) == ("one\u2028two", 2, "2024")


def test_output_is_utf8_whatever_the_stream_was_opened_with():
    stream = io.TextIOWrapper(raw := io.BytesIO(), "ascii", newline="\r\n")
    assert write_table([{"text": "é", "other": 1}], stream, "csv", ["text"]) == 1
    assert raw.getvalue() == "\ufefftext\r\né\r\n".encode()


@pytest.mark.parametrize("format", ["csv", "jsonl"])
def test_any_text_reads_back_as_it_was_written(save, format):
    rng = random.Random(1)
    pieces = [*"'\"=-@,;|\t\n aé😀\\", "NaN", "null", "text"]
    texts = ["".join(rng.choices(pieces, k=rng.randint(1, 6))).strip() for _ in range(3000)]
    rows = [{"id": "7", "text": text, "label": text} for text in texts if text]
    table = read_table(save(written(rows, format), f"out.{format}"), list(rows[0]))
    assert [{field: row[field] for field in rows[0]} for row in table] == rows


ARTICLES = """id,title,text,url,source,date
1,=Ferry,"Late,\nagain",,Herald,25.03.2024 10:30
,Bridge,,,,2024
3,Fog,Thick,https://post.example/fog,,
"""
POSTS = """id,text,author,links,gender,author_type,bot,date
1,@ann -1,bob,https://a.example/1 https://b.example/2;x,f,Media,yes,1711387805
,,,https://a.example/1,,,,
"""


@pytest.mark.parametrize("format", ["csv", "jsonl"])
@pytest.mark.parametrize("content", [ARTICLES, POSTS], ids=["articles", "posts"])
def test_an_export_imports_again_as_the_same_items(read, content, format):
    items = read(content, "same-name").items
    rows = [{field.name: getattr(item, field.name) for field in fields(item)} for item in items]
    assert len(items) > 1
    assert read(written(rows, format), "same-name").items == items
