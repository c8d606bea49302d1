import io
from datetime import datetime

import pytest
from openpyxl import load_workbook

from newsloom.tables import TableError, workbook_writing, write_workbook


def cells(*values, dates=()):
    write_workbook([{"a": value} for value in values], stream := io.BytesIO(), ["a"], dates)
    return load_workbook(stream).active["A"][1:]


def test_ids_and_formulas_stay_text():
    texts = ["1772291234567890123", "0012e4", "=1+1", "#N/A", "2024-03-25"]
    assert [(cell.value, cell.data_type) for cell in cells(*texts)] == [(t, "s") for t in texts]


def test_numbers_flags_and_nested_values_are_cells_of_their_kind():
    values = [cell.value for cell in cells(-1.5, True, ["ferry", "fog"], {"né": 1}, "a\x00b")]
    assert values == [-1.5, True, "ferry; fog", '{"né": 1}', "a b"]


def test_days_and_times_are_dates_in_utc_and_coarser_ones_stay_text():
    written = cells("2024-03-25", "2024-03-25T17:30:05+02:00", "2024-03", "1850-01-02", dates=["a"])
    assert [cell.value for cell in written] == [
        *map(datetime.fromisoformat, ["2024-03-25", "2024-03-25T15:30:05"]),
        *("2024-03", "1850-01-02"),
    ]


def test_text_too_long_for_a_cell_is_cut_with_a_warning(caplog):
    assert len(cells("a" * 40_000)[0].value) == 32_767
    assert "Excel's limit" in caplog.text


def test_emoji_count_twice_towards_a_cells_length_as_they_do_in_excel():
    assert cells("🌉" * 20_000)[0].value == "🌉" * 16_383


def test_more_rows_than_a_sheet_holds_are_refused(monkeypatch):
    monkeypatch.setattr(workbook_writing, "MAX_SHEET_ROWS", 3)
    assert len(cells("a", "b")) == 2
    with pytest.raises(TableError, match="write CSV"):
        cells("a", "b", "c")
