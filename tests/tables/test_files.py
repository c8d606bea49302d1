import gzip
import random

import pytest

from newsloom.tables import TableError, read_table

WESTERN = "Le café du port a rouvert après l’été — 5 €"


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        *((name, WESTERN) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252")),
        ("utf-16-be", "Plain words"),
        ("mac-roman", "Le café du port a rouvert après l’été"),
        ("koi8-r", "Паром снова опаздывает"),
        ("cp1250", "Zażółć gęślą jaźń w Łodzi"),
        ("cp1251", "Паром снова опаздывает"),
        ("cp932", "フェリーがまた遅れています"),
        ("gbk", "渡轮今天再次晚点"),
    ],
)
def test_encoding_is_detected(read, encoding, text):
    assert read(f"id,text\r\n1,{text}\r\n".encode(encoding)).texts == [text]


LATE_ACCENT = "id,text\n" + f"1,{'plain words ' * 100}\n" * 300 + f"2,{WESTERN}\n"


def test_utf8_may_have_its_first_accent_late(read, caplog):
    assert read(LATE_ACCENT).texts[-1] == WESTERN
    assert not caplog.messages


def test_code_page_may_have_its_first_accent_late(read):
    assert read(LATE_ACCENT.encode("cp1252")).texts[-1] == WESTERN


def test_code_page_is_announced_with_a_word_read_in_it(read, caplog):
    read(f"id,text\n1,{WESTERN}\n".encode("cp1252"))
    (message,) = caplog.messages
    assert "news.csv is not valid UTF-8, and is read as Windows-1252, which gives 'café'" in message


@pytest.mark.parametrize(
    ("name", "header", "row"),
    [("news.csv", b"text\n", b"%s\n"), ("news.jsonl", b"\n", b'{"text": "%s"}\n')],
)
@pytest.mark.parametrize(("before", "encoding"), [(1, "utf-8"), (5000, None)])
def test_broken_character_costs_only_its_row(read, name, header, row, before, encoding):
    sound = row % WESTERN.encode()
    outcome = read(header + sound * before + row % b"cut \xe2\x80" + sound, name, encoding=encoding)
    assert outcome.texts == [WESTERN] * (before + 1)
    assert outcome.refused_lines == [before + 2]


def test_broken_character_in_a_json_document_is_pointed_out(read):
    with pytest.raises(TableError, match=r"news\.json is not text in utf-8 after .*cut "):
        read(b'[{"text": "cut \xe2\x80"}]', "news.json", encoding="utf-8")


def test_control_characters_do_not_make_a_short_file_binary(read):
    assert read(b"text\r\n\x1b[1mLate\r\n\x1a").texts == ["Late"]


def test_encoding_can_be_given(read):
    assert read("text\nÅ\n".encode("cp850"), encoding="cp850").texts == ["Å"]
    with pytest.raises(TableError, match="no encoding 'klingon'"):
        read("text\na\n", encoding="klingon")


def test_gzip_is_known_by_its_content(read):
    assert read(gzip.compress(b"text\nLate\n")).texts == ["Late"]


REFUSED = {
    "empty": (b"", "has no rows"),
    "header only": (b"id,text\n", "has no rows"),
    "noise": (random.Random(1).randbytes(5000), "binary"),
    "pdf": (b"%PDF-1.7\n", "is a PDF"),
    "error page": (b"\n<!DOCTYPE html><title>404</title>", "is a web page"),
    "xls": (b"\xd0\xcf\x11\xe0\xa1\xb1", "old or password-protected"),
    "cut gzip": (gzip.compress(b"text\n" + b"Late\n" * 100)[:-6], "cut short"),
    "bomb": (gzip.compress(b"\n" * 25_000_000), "over 500 times"),
    "long line": (b"text\n" + b"a" * 5_000_001, "news.csv:2: the line is longer"),
    "long cell": (b'text\n"' + (b"a" * 99_999 + b"\n") * 51 + b'"', "news.csv:2: a quote opens"),
    "wide": (b"text," * 20_000 + b"\na", "16,384 columns"),
}


@pytest.mark.parametrize(("content", "message"), REFUSED.values(), ids=REFUSED)
def test_file_that_is_no_table_is_refused_with_the_cause(read, content, message):
    with pytest.raises(TableError, match=message):
        read(content)


def test_huge_json_document_is_refused_unread(save):
    path = save('[{"text": "é"},\n', "news.json")
    with path.open("ab") as stream:
        stream.write(b" " * 200_000)
        stream.truncate(250_000_001)
    with pytest.raises(TableError, match="more than 250 MB"):
        read_table(path, ["text"])


def test_missing_file_and_folder_are_named(tmp_path):
    with pytest.raises(TableError, match=r"gone\.csv cannot be read"):
        read_table(tmp_path / "gone.csv", ["text"])
    with pytest.raises(TableError, match="is a folder"):
        read_table(tmp_path, ["text"])


def test_line_of_exactly_the_limit_is_read(read):
    assert list(map(len, read(b"text\n" + b"a" * 5_000_000 + b"\nb\n").texts)) == [5_000_000, 1]
