import pytest

from newsloom.collect.errors import NotAFeedError, SourceError
from newsloom.collect.formats.feeds import parse_feed
from tests.feed_server import item, rss

URL = "https://daily.example/feeds/all.xml"
LONG = "The council met on Monday and voted to rebuild the pier. " * 12


def only_entry(feed):
    (entry,) = parse_feed(feed.encode(), URL).entries
    return entry


def atom(entry, attributes=""):
    return f'<feed xmlns="http://www.w3.org/2005/Atom" {attributes}><entry>{entry}</entry></feed>'


def test_titles_and_teasers_become_plain_text():
    teaser = "<p>One <b>bo</b>ld\nline.</p><script>alert(1)</script>Two<br>Three &amp; four"
    entry = only_entry(rss(item("<i>Pier</i> &amp; quay&#8217;s end", description=teaser)))
    assert entry.title == "Pier & quay’s end"
    assert entry.text == "One bold line.\nTwo\nThree & four"


@pytest.mark.parametrize(
    "teaser",
    ["One<img src=a> <P CLASS=b>Two", "<ul><li>One</ul>Two", "<td>One<td>Two", "One<br/>Two"],
)
def test_every_block_is_a_line_of_its_own(teaser):
    assert only_entry(rss(item("Pier", description=teaser))).text == "One\nTwo"


def test_angle_brackets_in_a_plain_title_are_kept():
    assert only_entry(atom("<title>Why a &lt;b is less</title>")).title == "Why a <b is less"


def test_relative_link_is_resolved_against_the_feed():
    assert only_entry(rss(item("Pier", link="/pier"))).link == "https://daily.example/pier"


def test_relative_link_is_resolved_against_a_relative_xml_base():
    feed = atom('<title>Pier</title><link href="pier"/>', 'xml:base="../2026/"')
    assert only_entry(feed).link == "https://daily.example/2026/pier"


@pytest.mark.parametrize("link", ["javascript:alert(1)", "file:///notes.txt", "data:text/html,x"])
def test_link_that_is_not_http_is_dropped(link):
    assert only_entry(rss(item("Pier", link=link))).link is None


def test_guid_stands_in_for_the_link_only_if_it_is_one():
    assert only_entry(rss(item("Pier", guid="https://a.example/1"))).link == "https://a.example/1"
    numbered = only_entry(rss(item("Pier", guid="17")))
    assert (numbered.link, numbered.guid) == (None, "17")


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("2022-12-17", "2022-12-17"),
        ("Thu, 01 Aug 2019 16:15 EDT", "2019-08-01T20:15+00:00"),
        ("Mon, 04 Feb 2019 08:00:05 PST", "2019-02-04T16:00:05+00:00"),
    ],
)
def test_dates_keep_their_zone_and_precision(written, read):
    assert only_entry(rss(item("Pier", pubDate=written))).published.isoformat() == read


def test_unreadable_date_is_no_date():
    assert only_entry(rss(item("Pier", pubDate="soon"))).published is None


def test_entities_are_never_expanded(tmp_path):
    (secret := tmp_path / "secret.txt").write_text("classified")
    declarations = (
        f'<!ENTITY a "boom">\n<!ENTITY b "&a;&a;">\n<!ENTITY c SYSTEM "{secret.as_uri()}">'
    )
    feed = f"<!DOCTYPE rss [\n{declarations}\n]>" + rss("<item><title>&a; &b; &c;</title></item>")
    assert only_entry(feed).title == "&a; &b; &c;"


def test_feed_that_breaks_off_gives_the_entries_before_the_break():
    feed = rss(item("Pier"), item("Quay")).partition("Quay")[0]
    assert only_entry(feed).title == "Pier"


@pytest.mark.parametrize("junk", ["&#55357;&#56832;", "&#99999999999;", "&#1;", "\x00"])
def test_impossible_character_costs_nothing_but_itself(junk):
    feed = rss(f"<item><description><![CDATA[<script></script>]]>{junk}Pier</description></item>")
    assert only_entry(feed).text == "Pier"


def test_feed_with_nothing_readable_is_called_damaged():
    with pytest.raises(SourceError, match="damaged"):
        parse_feed(b"<rss><channel><tit", URL)


def test_empty_feed_is_a_feed():
    assert parse_feed(rss().encode(), URL).entries == ()


@pytest.mark.parametrize("body", [b"", b"{}", b"\x89PNG\x00", b"<html><pre><rss></rss></pre>"])
def test_other_documents_are_not_feeds(body):
    with pytest.raises(NotAFeedError):
        parse_feed(body, URL)


@pytest.mark.parametrize(
    ("element", "text", "complete"),
    [
        ("content:encoded", LONG, True),
        ("content:encoded", f"{LONG} […]", False),
        ("content:encoded", f"{LONG} <a>Continue reading</a>", False),
        ("content:encoded", LONG[:100], False),
        ("description", LONG, False),
        ("description", LONG * 4, True),
    ],
)
def test_only_long_text_that_is_not_cut_short_is_the_whole_article(element, text, complete):
    assert only_entry(rss(item("Pier", **{element: text}))).complete is complete


def test_stray_closing_tags_in_an_entry_cost_no_feed():
    broken = '<title>Pier</title><author><name>A</name></name><content type="xhtml">x</title>'
    assert only_entry(atom(f"{broken}</content>")).title == "Pier"
