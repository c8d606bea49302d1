import random

import pytest

from newsloom.tables import TableError

PLAIN = 'id,title,text\n1,Ferry,"Late, again"\n2,Bridge,Open\n'


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        PLAIN.rstrip(),
        PLAIN + ",,\n   \n\n",
        "Monday's cuttings\n\n" + PLAIN,
        "Source,Archive,\nDate,2024-03-25,\n" + PLAIN,
        "Key,Article,Article\n" + PLAIN,
        "sep=;\nid;title;text\n1;Ferry;Late, again\n2;Bridge;Open\n",
        "id\ttitle\ttext\n1\tFerry\tLate, again\n2\tBridge\tOpen\n",
        "id|title|text\n1|Ferry|Late, again\n2|Bridge|Open\n",
        ' ID , HEADLINE , Body \n1.0, Ferry, "Late, again"\n\n2.0, Bridge , Open\n',
        ',id,title,text,\n0,1,Ferry,"Late, again",\n1,2,Bridge,Open,\n',
        PLAIN.replace("2,", "\ufeffid,title,text\n2,"),
    ],
)
def test_every_way_of_saving_a_table_gives_the_same_items(read, content):
    outcome = read(content)
    assert [(item.external_id, item.title, item.text) for item in outcome.items] == [
        ("1", "Ferry", "Late, again"),
        ("2", "Bridge", "Open"),
    ]
    assert outcome.refusals == []


def test_lines_are_counted_through_titles_and_line_breaks_in_cells(read):
    outcome = read('Cuttings\n\nid,text\n1,"one\r\n\r\ntwo"\n2,three\n')
    assert (outcome.lines, outcome.texts) == ([4, 7], ["one\n\ntwo", "three"])


def test_single_column_keeps_its_commas(read):
    assert read("text\nLate, again\nOpen; at last\n").texts == ["Late, again", "Open; at last"]


def test_value_that_is_also_a_column_name_is_not_taken_for_the_header(read):
    with pytest.raises(TableError, match=r"found: type, msg"):
        read("type,msg\ntweet,Late\npost,Open\n")


def test_line_inside_a_cell_is_not_taken_for_the_header(read):
    assert read('text,n\n"Late\n\nSource, date, place",1\n').lines == [2]


def test_ragged_rows_are_refused_with_file_and_line(read):
    outcome = read("id,text,lang\n1,Late, again,en\n2,Open,en\n3,Shu")
    assert outcome.texts == ["Open"]
    assert [str(refusal) for refusal in outcome.refusals] == [
        "news.csv:2: 4 cells where the header has 3: the row has an unquoted ','",
        "news.csv:4: 2 cells where the header has 3: the row is cut short",
    ]


@pytest.mark.parametrize("last", ["four", '"four, quoted"', 'four 5"'])
def test_unclosed_quote_costs_only_its_own_row(read, last):
    outcome = read(f'id,lang,text\n1,en,one\n2,en,"two\n3,en,three\n4,en,{last}\n')
    assert (outcome.lines, outcome.refused_lines) == ([2, 4, 5], [3])


def test_file_cut_inside_a_quoted_cell_refuses_that_row(read):
    outcome = read('id,text\n1,one\n2,"two and')
    assert (outcome.texts, outcome.refused_lines) == (["one"], [3])


def test_quote_left_open_over_a_thousand_lines_stops_the_file(read):
    with pytest.raises(TableError, match=r"news\.csv:2: a quote opens here"):
        read('id,text\n1,"one\n' + "2,two\n" * 1001)


def test_quotes_in_unquoted_tsv_are_text(read):
    texts = ['"Never," she said', '"Half a quote', "plain", 'the other half"']
    content = "id\ttext\n" + "".join(f"1\t{text}\n" for text in texts)
    assert read(content, "news.tsv").texts == texts


def test_no_row_vanishes_whichever_are_given_a_stray_quote(read):
    rng = random.Random(1)
    for _ in range(100):
        cells = rng.choices(["plain", '"quoted, well"', '"open', '"Hm," he said'], k=8)
        outcome = read("id,text,lang\n0,ok,en\n" + "".join(f"1,{cell},en\n" for cell in cells))
        assert sorted(outcome.lines + outcome.refused_lines) == list(range(2, 11))


def test_cell_longer_than_the_csv_modules_default_is_read(read):
    assert len(read(f"id,text\n1,{'word ' * 40_000}\n").texts[0]) == 199_999


def test_id_that_was_dressed_as_text_for_excel_is_its_digits(read):
    items = read('id,text\n="00123",Late\n\'1234567890123456789,Early\n').items
    assert [item.external_id for item in items] == ["00123", "1234567890123456789"]


def test_failed_formula_is_no_text(read):
    outcome = read("id,text\n1,#NAME?\n2,Late\n")
    assert (outcome.refused_lines, outcome.texts) == ([2], ["Late"])
