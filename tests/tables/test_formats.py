import gzip
import io
import json
import random
import zipfile
from datetime import date, datetime

import polars as pl
import pytest
from openpyxl import Workbook

from newsloom.tables import TableError

NOON = datetime.fromisoformat("2024-03-25T12:30:05")


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


def rewritten(content, change):
    with zipfile.ZipFile(io.BytesIO(content)) as old:
        with zipfile.ZipFile(result := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new:
            for name in old.namelist():
                new.writestr(name, change(old.read(name)) if "sheet1" in name else old.read(name))
        return result.getvalue()


def parquet(**columns):
    pl.DataFrame(columns).write_parquet(content := io.BytesIO())
    return content.getvalue()


def test_workbook_gives_typed_cells_below_its_title(read):
    rows = [["Cuttings"], [], ["ID", "Text", "Date"], [7, "Late", NOON], []]
    rows += [[8.0, 1984, date(2024, 3, 26)], [9, "Open", "#N/A"]]
    outcome = read(workbook(Notes=[["Made on Monday"]], News=rows), "news.xlsx")
    assert (outcome.lines, outcome.texts) == ([4, 6, 7], ["Late", "1984", "Open"])
    assert outcome.dates == ["2024-03-25T12:30:05+00:00", "2024-03-26", None]
    assert [item.external_id for item in outcome.items] == ["7", "8", "9"]


def test_workbook_with_two_tables_needs_the_sheet_named(read):
    content = workbook(March=[["text"], ["Late"]], April=[["text"], ["Open"]])
    with pytest.raises(TableError, match=r"found: March, April\)\. Pass --sheet"):
        read(content, "news.xlsx")
    assert read(content, "news.xlsx", sheet="april").texts == ["Open"]
    with pytest.raises(TableError, match="no sheet 'May'"):
        read(content, "news.xlsx", sheet="May")


def test_workbook_that_understates_its_size_is_read_to_the_end(read):
    content = workbook(News=[["text"], ["Late"], ["Open"]])
    understated = rewritten(content, lambda xml: xml.replace(b'ref="A1:A3"', b'ref="A1:A1"'))
    assert read(understated, "news.xlsx").texts == ["Late", "Open"]


def test_zip_bomb_is_refused(read):
    bomb = rewritten(workbook(News=[["text"]]), lambda xml: xml + b" " * 25_000_000)
    with pytest.raises(TableError, match="over 500 times"):
        read(bomb, "news.xlsx")


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_parquet_gives_typed_and_nested_cells(read, pack):
    content = parquet(
        id=[1234567890123456789, 2],
        text=["Late", "Open"],
        created_at=[NOON, None],
        user=[{"screen_name": "ann"}, None],
        links=[["https://a.example/1"], []],
    )
    outcome = read(pack(content), "news.parquet")
    first = outcome.items[0]
    assert (first.external_id, first.author) == ("1234567890123456789", "ann")
    assert first.links == ("https://a.example/1",)
    assert outcome.dates == ["2024-03-25T12:30:05+00:00", None]


def test_parquet_is_read_through_all_its_batches(read):
    texts = [str(number) for number in range(20_005)]
    assert read(parquet(text=texts), "news.parquet").texts == texts


ROWS = [{"id": n, "text": f'Café "{n}",\nlate', "date": "25/03/2024"} for n in range(3)]
SAMPLES = {
    "news.csv": pl.DataFrame(ROWS).write_csv().encode(),
    "news.json": json.dumps({"items": ROWS}, indent=1).encode(),
    "news.jsonl": "\n".join(map(json.dumps, ROWS)).encode(),
    "news.jsonl.gz": gzip.compress("\n".join(map(json.dumps, ROWS)).encode(), mtime=0),
    "news.xlsx": workbook(News=[list(ROWS[0]), *(list(row.values()) for row in ROWS)]),
    "news.parquet": parquet(text=[row["text"] for row in ROWS]),
}


@pytest.mark.parametrize("name", ["news.xlsx", "news.parquet"])
def test_truncated_binary_table_is_refused(read, name):
    with pytest.raises(TableError, match="is not a whole"):
        read(SAMPLES[name][:-40], name)


@pytest.mark.parametrize("name", SAMPLES)
def test_damage_ends_in_rows_or_a_message_that_names_the_file(read, name):
    rng = random.Random(name)
    for _ in range(60):
        content = bytearray(SAMPLES[name])
        start = rng.randrange(len(content))
        junk = rng.choice([b"", b'"', b"\n", b"\0", b"[", b"{", b",", rng.randbytes(2)])
        content[start : start + rng.choice([len(junk), 5, 10**6])] = junk
        try:
            outcome = read(content, name)
            names = [item.source for item in outcome.items] + [r.file for r in outcome.refusals]
        except TableError as error:
            names = [str(error)[: len(name)]]
        assert set(names) == {name}


def test_dates_that_a_spreadsheet_has_half_converted_stop_the_file(read):
    rows = [["text", "date"], ["Late", date(2024, 1, 2)], ["Early", "13/02/2024"]]
    with pytest.raises(TableError, match=r"'13/02/2024' on line 3.*swapped day and month"):
        read(workbook(News=rows), "news.xlsx")
    rows.append(["On time", date(2024, 1, 20)])
    dates = read(workbook(News=rows), "news.xlsx").dates
    assert dates == ["2024-01-02", "2024-02-13", "2024-01-20"]
