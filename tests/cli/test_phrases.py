import os
from pathlib import Path

import pytest

TEXT = "  Angela Merkel opened a new railway bridge in Germany.\r\nThe railway bridge to Poland."


@pytest.fixture
def file(table):
    return table("news.jsonl", [{"id": "a", "title": "Bridge opens", "text": TEXT}])


def test_each_row_has_its_id_phrases_and_entities_at_their_offsets(newsloom, file):
    (row,) = newsloom("phrases", file).rows
    assert row["id"] == "a"
    assert row["phrases"][0] == "railway bridge"
    assert {"start": 2, "end": 15, "text": "Angela Merkel", "type": "PER"} in row["entities"]
    assert all(TEXT[e["start"] : e["end"]] == e["text"] for e in row["entities"])


def test_paper_method_is_an_option(newsloom, file):
    assert "in Germany" in newsloom("phrases", file, "--method", "paper").rows[0]["phrases"]


def test_patterns_come_from_the_settings(newsloom, file):
    home = Path(os.environ["NEWSLOOM_HOME"])
    home.mkdir()
    (home / "settings.toml").write_text('[phrases]\nmethod = "paper"\npatterns = ["ADP PROPN"]')
    assert newsloom("phrases", file).rows[0]["phrases"] == ["in Germany", "to Poland"]


def test_empty_row_is_reported_and_a_title_alone_is_enough(newsloom, table):
    rows = [{"id": 1, "title": ""}, {"id": 2, "title": "Floods close roads in Germany"}]
    outcome = newsloom("phrases", table("titles.jsonl", rows))
    (row,) = outcome.rows
    assert (row["id"], row["entities"][-1]["start"]) == ("2", 22)
    assert "no title and no text" in outcome.err


def test_half_an_emoji_does_not_stop_the_run(newsloom, table):
    file = table("cut.jsonl", [{"text": "Angela Mer\ud83dkel opened a railway bridge \ud83d."}])
    assert "railway bridge" in newsloom("phrases", file).rows[0]["phrases"]


def test_colour_codes_are_no_part_of_a_phrase_and_move_no_offset(newsloom, table):
    text = "\x1b[1mAngela Merkel\x1b[0m opened a \x1b[31mrailway bridge\x1b[0m in Germany."
    (row,) = newsloom("phrases", table("coloured.jsonl", [{"text": text}])).rows
    assert {"Angela Merkel", "railway bridge"} <= set(row["phrases"])
    assert [text[e["start"] : e["end"]] for e in row["entities"]] == ["Angela Merkel", "Germany"]


def test_missing_file_is_a_clear_error(newsloom, tmp_path):
    assert "gone.csv" in newsloom("phrases", tmp_path / "gone.csv", status=1).err


def test_rows_without_ids_are_numbered_and_their_dates_do_not_matter(newsloom, table):
    rows = [{"title": "Bridge opens", "date": date} for date in ("01/02/2024", "soon")]
    assert [row["id"] for row in newsloom("phrases", table("odd.jsonl", rows)).rows] == ["1", "2"]
