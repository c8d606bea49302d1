import json
import subprocess
import sys

import pytest

from newsloom.identity import article_id, post_id
from newsloom.tables import TableError, read_articles


def one(read, kind=None, **row):
    [item] = read(json.dumps(row), "news.jsonl", kind=kind).items
    return item


@pytest.mark.parametrize(
    ("header", "kind"),
    [
        ("text", "article"),
        ("text,author,source", "article"),
        ("headline,text,platform", "article"),
        ("text,author", "post"),
        ("text,source,in_reply_to", "post"),
        ("tweet_id,text", "post"),
    ],
)
def test_columns_tell_articles_from_posts(read, header, kind):
    assert read(f"{header}\n{'1,' * header.count(',')}1\n").kind == kind


def test_article_is_its_url_and_its_publisher_falls_back_to_the_site(read):
    item = one(read, headline="Ferry\n late", link="https://www.herald.example/f?utm_source=x")
    assert item.id == article_id("https://herald.example/f")
    assert (item.title, item.publisher) == ("Ferry late", "herald.example")
    assert item.source == "news.jsonl"


def test_rows_without_a_url_differ_by_id_or_by_content(read):
    first, same, other_text, other_id = read("id,text\n1,a\n1,a\n1,b\n2,a\n").items
    assert first.id == same.id
    assert len({first.id, other_text.id, other_id.id}) == 3


def test_row_with_nothing_to_read_is_refused(read):
    outcome = read("id,title,text\n1,NaN,\n2,Ferry,NULL\n")
    assert [str(r) for r in outcome.refusals] == ["news.csv:2: the row has no title and no text"]
    assert outcome.texts == [""]


def test_text_is_cleaned_of_debris_and_composed(read):
    assert (
        one(read, text="\x1b[31mCafe\u0301\xa0open\x1b[0m\0 👩\u200d🔬").text
        == "Café open 👩\u200d🔬"
    )


@pytest.mark.parametrize(
    ("spelling", "code"),
    [
        *((name, "en") for name in ("en", "EN", "en-US", "en_GB", "eng", "English")),
        *(("ger", "de"), ("iw", "he"), ("zh-Hant", "zh"), ("cmn", "zh"), ("tl", "tl")),
        *((name, None) for name in ("und", "unknown", "zxx", "qme", "xx", "N/A", "??", "", "-x")),
    ],
)
def test_language_becomes_a_two_letter_code(read, spelling, code):
    assert one(read, text="Late", lang=spelling).lang == code


LINKS = ["https://a.example/x,y", "https://b.example/it's"]


@pytest.mark.parametrize(
    "links",
    [LINKS, json.dumps(LINKS), repr(LINKS), *(s.join(LINKS) for s in (" ", ",", "; ", "|"))],
)
def test_links_are_a_list_however_they_are_spelled(read, links):
    assert one(read, "post", text="Look", links=links).links == tuple(LINKS)


def test_link_of_a_post_is_what_it_shares_and_not_its_address(read):
    post = one(read, "post", text="", link=LINKS[0])
    assert (post.url, post.links) == (None, (LINKS[0],))
    assert post.id != one(read, "post", text="", link=LINKS[1]).id


def test_post_takes_flags_and_references(read):
    post = one(read, text="Yes", parent_id=12.0, quote_of="1.23457E+18", is_retweet="TRUE", bot=0)
    assert (post.reply_to, post.quote_of, post.repost, post.bot) == ("12", None, True, False)


def test_flag_that_is_neither_true_nor_false_is_refused(read):
    assert "bot is 'maybe'" in read("text,bot\nYes,maybe\n").refusals[0].reason


def test_attributes_describe_the_author_and_hold_no_answers_or_names(read):
    row = {"text": "Yes", "AgeBand": "18-24", "author_gender": "f", "author_type": "Media"}
    row |= {"story": "7", "label": "glad", "author_label": "glad", "author_email": "a@b.example"}
    assert one(read, **row).attributes == {
        "age_band": "18-24",
        "gender": "f",
        "author_type": "Media",
    }


def test_further_columns_are_required_and_passed_on(read):
    outcome = read("text,Cluster\nLate,7\nOpen,\n", also=["story"])
    assert [row.extra for row in outcome.rows] == [{"story": "7"}, {"story": None}]
    with pytest.raises(TableError, match="no story column"):
        read("text\nLate\n", also=["story"])


def test_importing_the_package_loads_no_heavy_library():
    code = "import sys, newsloom.tables; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"polars", "openpyxl", "numpy", "chardet", "dateparser", "langcodes"} & {*loaded}


def test_library_reader_gives_articles_and_warns_of_a_bad_row(tmp_path):
    (tmp_path / "news.csv").write_text("id,title\n1,Ferry aground\n2,\n")
    with pytest.warns(UserWarning, match="news.csv:3"):
        assert [each.title for each in read_articles(tmp_path / "news.csv")] == ["Ferry aground"]


def test_escaped_signs_are_read_as_signs_and_the_id_is_that_of_the_row(read):
    text = "Q&amp;A &lt;3 &gt; &amp;lt; ?a=1&copy=2"
    item = one(read, "post", text=text)
    assert (item.text, item.id) == (
        "Q&A <3 > &lt; ?a=1&copy=2",
        post_id(None, None, text, None, None),
    )
    assert one(read, title="Q&amp;A").title == "Q&A"
