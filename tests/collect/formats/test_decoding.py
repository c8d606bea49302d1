import pytest

from newsloom.collect.formats.decoding import decode

RUSSIAN = "Мост через гавань открыли в понедельник после долгого ремонта опор и тросов."


def xml(label):
    return f'<?xml version="1.0" encoding="{label}"?>'


@pytest.mark.parametrize(
    ("opening", "header", "text", "sent"),
    [
        pytest.param(xml("windows-1251"), "windows-1251", "Мост", "cp1251", id="declared twice"),
        pytest.param(f"\n{xml('windows-1251')}", None, "Мост", "cp1251", id="after a blank line"),
        pytest.param('<meta charset="koi8-r">', None, "Мост", "koi8-r", id="in a meta tag"),
        pytest.param(xml("windows-1251"), "utf-8", "Мост", "cp1251", id="header is a default"),
        pytest.param(xml("cp-1251"), "rot13", RUSSIAN, "cp1251", id="misspelt"),
        pytest.param("", None, RUSSIAN, "cp1251", id="undeclared"),
        pytest.param("", "windows-1251", "Мост\0\0\1", "cp1251", id="control characters"),
        pytest.param(xml("windows-1251"), None, "Мост", "utf-8", id="really UTF-8"),
        pytest.param(" " * 300_000, "iso-8859-1", "Été", "utf-8", id="UTF-8 only far down"),
        pytest.param("", "iso-8859-1", "Été", "utf-8-sig", id="byte-order mark"),
        pytest.param(xml("utf-16"), None, "Мост", "utf-16", id="UTF-16"),
        pytest.param(xml("ISO-8859-1"), None, "“Été” for 5 €", "cp1252", id="Windows signs"),
        pytest.param("", "gb2312", "大桥重新开放", "gbk", id="Chinese"),
        pytest.param("", "shift_jis", "橋が再開した①", "cp932", id="Japanese"),
        pytest.param("", None, "+ADw-b+AD4-", "ascii", id="like UTF-7"),
    ],
)
def test_text_survives_its_encoding(opening, header, text, sent):
    document = f"{opening}<rss><title>{text}</title></rss>"
    assert decode(document.encode(sent), header) == document


@pytest.mark.parametrize(("opening", "header"), [("", "utf-8"), (xml("UTF-8"), None)])
@pytest.mark.parametrize("title", ["Мост снова открыт", "L’été à Orléans", "大桥重新开放"])
def test_teaser_cut_inside_a_character_garbles_nothing_else(opening, header, title):
    start = f"{opening}<title>{title}</title><p>cut here: "
    assert decode(start.encode() + b"\xd0</p>", header) == f"{start}\ufffd</p>"


@pytest.mark.parametrize("body", [b"", b"\x89PNG\r\n\x1a\n\0\0", bytes(range(256))])
@pytest.mark.parametrize("header", [None, "utf-16", "cp500", "utf-7"])
def test_bytes_that_are_no_text_raise_nothing(body, header):
    assert len(decode(body, header)) <= len(body)
