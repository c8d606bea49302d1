import json

import pytest

from newsloom.tables import ReadOptions, TableError, read_table

ROWS = [{"id": 1, "text": "Late"}, {"id": 2, "text": "Open"}]
LINES = "".join(json.dumps(row) + "\n" for row in ROWS)


@pytest.mark.parametrize("name", ["news.json", "news.txt"])
@pytest.mark.parametrize(
    "content",
    [
        LINES,
        "\ufeff" + LINES.replace("\n", "\r\n\r\n"),
        json.dumps(ROWS),
        json.dumps(ROWS, indent=2),
        f"[\n{LINES.replace('}', '},')}]",
        json.dumps({"title": "Cuttings", "tags": [{"name": "sea"}], "items": ROWS}),
        json.dumps({"response": {"docs": ROWS}}, indent=1),
        "\n".join(json.dumps(row, indent=2) for row in ROWS),
    ],
)
def test_every_shape_of_json_gives_its_rows(read, content, name):
    outcome = read(content, name)
    assert (outcome.texts, outcome.refusals) == (["Late", "Open"], [])


def test_lone_object_with_a_text_is_one_row(read):
    assert read(json.dumps({"text": "Late", "replies": ROWS}), "news.json").texts == ["Late"]


def test_rows_of_a_document_have_the_line_that_they_start_on(read):
    assert read(json.dumps({"items": ROWS}, indent=1), "news.json").lines == [3, 7]


def test_bad_lines_are_refused_and_the_rest_read(read):
    deep = '{"a":' * 100 + "1" + "}" * 100
    bad = ["[1]", deep, "[" * 100_000, "{oops}", '{"text": "a"} x', f'{{"id": {"9" * 5000}}}']
    outcome = read(LINES + "\n".join(bad) + '\n{"text": "cu', "news.jsonl")
    assert (outcome.lines, outcome.refused_lines) == ([1, 2], [3, 4, 5, 6, 7, 8, 9])


@pytest.mark.parametrize("cut", [1, 2, 10])
def test_truncated_document_is_refused_whole(read, cut):
    with pytest.raises(TableError, match="cut short"):
        read(json.dumps(ROWS)[:-cut], "news.json")


def test_deeply_nested_document_is_refused(read):
    with pytest.raises(TableError, match="nested"):
        read("[" * 100_000, "news.json")


def test_what_python_programs_write_is_read(read):
    row = r'{"id": 12345678901234567890123, "title": NaN, "text": "cut \ud83d off\u0000"}'
    [item] = read(row, "news.jsonl").items
    assert (item.external_id, item.title) == ("12345678901234567890123", "")
    assert item.text == "cut \ufffd off"


def test_nested_objects_become_columns(read):
    row = {"title": "Ferry", "source": {"id": 7, "name": "Herald"}, "publishedAt": "2024-03-25"}
    outcome = read(json.dumps(row), "news.jsonl")
    assert (outcome.items[0].publisher, outcome.dates) == ("Herald", ["2024-03-25"])


def test_key_that_first_appears_late_is_read(read):
    outcome = read(LINES * 600 + '{"text": "Yes", "reply_to": 2}', "news.jsonl", kind="post")
    assert outcome.items[-1].reply_to == "2"


def test_what_pandas_writes_by_default_is_read(read):
    content = '{"id":{"0":7,"3":8},"text":{"0":"Late","3":"Early"}}'
    items = read(content, "news.json").items
    assert [(item.external_id, item.text) for item in items] == [("7", "Late"), ("8", "Early")]


def test_wrappers_around_the_rows_count_towards_the_limit_of_nesting(read):
    def wrapped(depth):
        return '{"data":' * depth + '[{"text": "Late"}]' + "}" * depth

    assert read(wrapped(50), "news.json").texts == ["Late"]
    with pytest.raises(TableError, match="more than 50 deep"):
        read(wrapped(51), "news.json")


def test_row_of_too_many_nested_objects_is_refused(read):
    row = {"text": "Late"} | {f"key{n}": {"value": n} for n in range(17_000)}
    with pytest.raises(TableError, match="16,384 columns"):
        read(json.dumps(row), "news.jsonl")


@pytest.mark.parametrize(
    "cell",
    ["1e999", "-0", "-0.0", "1E2", "0.1e-400", "1" * 19, "9" * 20, "-" + "9" * 40, r'"\u0000\/"'],
)
def test_line_gives_the_value_that_the_standard_decoder_does(save, cell):
    line = f'{{"text": "first", "text": {cell}}}'
    (row,) = read_table(save(line, "news.jsonl"), ["text"])
    assert repr(row.raw("text")) == repr(json.loads(line)["text"])


@pytest.mark.parametrize("odd", ["", " ", "{oops}", '{"text": NaN}', '{"id": 3,\r"text": "Cut"}'])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_utf8_gives_the_same_rows_and_refusals_as_another_encoding(save, odd, line_end):
    content = f'{LINES}\n{{"text": "Café"}}\n{odd}\n{LINES}'.replace("\n", line_end)
    first, second = (
        list(
            read_table(
                save(content.encode(name), "a.jsonl"), ["text"], options=ReadOptions(encoding=name)
            )
        )
        for name in ("utf-8", "utf-16")
    )
    assert repr(first) == repr(second)
    assert first[-1].line == 7 + odd.count("\r")
