import pytest

from newsloom.tables.cells import as_id, as_language


@pytest.mark.parametrize("cell", ["1,234,567", "1 234 567", "1.234.567", "1234567.0", "'1234567"])
def test_id_loses_a_spreadsheets_formatting(cell):
    assert as_id(cell) == "1234567"


@pytest.mark.parametrize("cell", ["1.234", "1,234.567", "007", "2024.100.200"])
def test_id_that_is_no_formatted_number_stays_as_it_is(cell):
    assert as_id(cell) == cell


@pytest.mark.parametrize("cell", ["en.", "ｅｎ", "en_GB", "English (UK)"])
def test_language_may_be_typed_loosely(cell):
    assert as_language(cell) == "en"
