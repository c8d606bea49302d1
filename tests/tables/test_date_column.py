import pytest

from newsloom.tables import TableError


def dated(*dates):
    return "text,date\n" + "".join(f"Late,{date}\n" for date in dates)


@pytest.mark.parametrize(
    ("witness", "expected"), [("25/03/2024", "2024-02-01"), ("3/25/2024 9:00", "2024-01-02")]
)
def test_last_row_of_a_file_can_settle_the_order_of_its_first(read, witness, expected):
    assert set(read(dated(*["01/02/2024"] * 1500, witness)).dates[:-1]) == {expected}


def test_ambiguous_column_stops_with_line_value_and_option(read):
    with pytest.raises(TableError, match=r"news\.csv:3: '01/02/2024' may be .* --date-order"):
        read(dated("2024-01-05", "01/02/2024", "03/04/2024"))


def test_column_in_both_orders_stops_at_a_date_that_could_be_either(read):
    with pytest.raises(TableError, match=r"both orders .* line 2 .* line 3"):
        read(dated("25/03/2024", "03/25/2024", "01/02/2024"))


def test_given_order_is_followed_and_dates_against_it_are_refused(read):
    outcome = read(dated("01/02/2024", "25/03/2024"), date_order="mdy")
    assert outcome.dates == ["2024-01-02"]
    assert "not a date in the order mdy" in outcome.refusals[0].reason


def test_missing_date_is_undated_but_a_bad_one_is_refused(read):
    outcome = read(dated("", "NaT", "None", "0000-00-00 00:00:00", "Tuesday-ish"))
    assert (outcome.dates, outcome.refused_lines) == ([None] * 4, [6])


def test_dates_can_be_left_out(read):
    assert read(dated("Tuesday-ish"), columns={"published": ""}).dates == [None]


def test_time_column_and_time_zone_complete_the_date(read):
    content = "text,date,time\nLate,25.03.2024,10:30\n"
    assert read(content, timezone="Europe/Berlin").dates == ["2024-03-25T09:30+00:00"]
    with pytest.raises(TableError, match="no time zone 'Atlantis'"):
        read(content, timezone="Atlantis")
