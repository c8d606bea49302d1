import csv
import io
from dataclasses import replace

import pytest

from newsloom.export import STORY_COLUMNS
from newsloom.identity import article_id
from newsloom.tables import read_table, workbook_writing
from tests.desk import article


@pytest.mark.parametrize("format", ["jsonl", "csv"])
def test_export_goes_back_in_as_the_same_items(newsloom, tmp_path, articles, posts, format):
    def contents(*home):
        rows = newsloom("export", "articles", *home).rows + newsloom("export", "posts", *home).rows
        return {row["id"]: row | {"first_seen": None, "collected_from": None} for row in rows}

    newsloom("import", articles, posts)
    files = [tmp_path / f"out-{what}.{format}" for what in ("articles", "posts")]
    for what, file in zip(("articles", "posts"), files, strict=True):
        file.write_bytes(newsloom("export", what, "--format", format).out.encode())
    assert "0 new, 15 already known, 0 refused" in newsloom("import", *files).out
    newsloom("import", *files, "--home", tmp_path / "second")
    assert contents("--home", tmp_path / "second") == contents()


@pytest.mark.parametrize("name", ["out.xlsx", "utf-16.csv"])
def test_export_for_a_spreadsheet_adds_nothing_when_imported(newsloom, store, tmp_path, name):
    # As a feed's articles can be, it is known by an id that its row would not give.
    store.add([replace(article("Ferry late"), id=article_id(None, "guid", "", ""), url=None)])
    newsloom("export", "articles", "--out", file := tmp_path / name)
    if file.suffix == ".csv":
        file.write_text(file.read_text("utf-8-sig"), "utf-16")
    assert "0 new, 1 already known" in newsloom("import", file).out


def test_stories_are_the_same_in_both_formats(newsloom, articles):
    newsloom("import", articles)
    stories = newsloom("export", "stories").rows
    text = newsloom("export", "stories", "--format", "csv").out.removeprefix("\ufeff")
    table = list(csv.DictReader(io.StringIO(text)))
    assert tuple(table[0]) == tuple(stories[0]) == STORY_COLUMNS
    assert [row["id"] for row in table] == [story["id"] for story in stories]
    assert {(row["articles"], row["first_reporter"]) for row in table} == {("4", "Harbour Post")}


@pytest.mark.parametrize(
    "command", ["export posts", "metagraph", "status", "stories", "correct list", "correct split a"]
)
def test_mistyped_home_is_an_error_and_makes_no_desk(newsloom, tmp_path, command):
    outcome = newsloom(*command.split(), "--home", tmp_path / "typo", status=1)
    assert "There is no desk in" in outcome.err
    assert not (tmp_path / "typo").exists()


@pytest.mark.usefixtures("store")
def test_empty_desk_says_so_on_standard_error_only(newsloom):
    exported = newsloom("export", "posts")
    assert exported.out == ""
    assert "has no posts" in exported.err


@pytest.mark.parametrize("name", ["out.jsonl", "out.CSV", "out.xlsx"])
def test_file_gets_the_selected_rows_in_the_format_of_its_ending(newsloom, store, tmp_path, name):
    store.add([article("Ferry late"), article("Train late"), article("Ferry sails", hours=24)])
    narrowing = ["--search", "ferry", "--until", "2024-05-06"]
    assert "Wrote 1 row" in newsloom("export", "articles", *narrowing, "--out", tmp_path / name).err
    assert [row["title"] for row in read_table(tmp_path / name, ["title"])] == ["Ferry late"]


def test_file_is_replaced_only_by_a_whole_export(newsloom, store, tmp_path, monkeypatch):
    store.add([article("Ferry late"), article("Train late")])
    monkeypatch.setattr(workbook_writing, "MAX_SHEET_ROWS", 2)
    (file := tmp_path / "mine.xlsx").write_text("A week's work")
    file.chmod(0o600)
    (link := tmp_path / "link.xlsx").symlink_to(file)
    before = set(tmp_path.iterdir())
    assert "rows at most" in newsloom("export", "articles", "--out", link, status=1).err
    assert (file.read_text(), set(tmp_path.iterdir())) == ("A week's work", before)
    newsloom("export", "articles", "--search", "ferry", "--out", link)
    assert [row["title"] for row in read_table(file, ["title"])] == ["Ferry late"]
    assert file.stat().st_mode & 0o777 == 0o600


@pytest.mark.usefixtures("store")
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--format xlsx", "Pass --out posts.xlsx"),
        ("--out posts.txt", "does not end in"),
        ("--out gone/posts.csv", "posts.csv cannot be written: No such file"),
        ("--out home --format csv", "home is not a file"),
        ("--story=", "There is no story"),
        ("--story \udcff", "is not valid text"),
        ("--out home/newsloom.db --format csv", "desk's database"),
        ("--since 2024-05 --until 2024-04", "ends before it begins"),
        ("--since yesterday", "not a date"),
    ],
)
def test_export_that_cannot_be_made_says_why(newsloom, monkeypatch, tmp_path, arguments, message):
    monkeypatch.chdir(tmp_path)
    assert message in newsloom("export", "posts", *arguments.split(), status=1).err
