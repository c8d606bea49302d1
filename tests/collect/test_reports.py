"""One test for each of twenty public bug reports against feed readers, on inputs of our own."""

from datetime import UTC, datetime, timedelta

import pytest

from newsloom.collect import collect_once
from newsloom.collect.formats.feeds import parse_feed
from newsloom.collect.news.collector import FULL_FETCH_EVERY
from newsloom.collect.news.listed_articles import listed_articles
from newsloom.records import Source
from newsloom.settings import CollectSettings
from tests.feed_server import FEED, Reply, item, page, redirect, rss

DATE = "Fri, 01 May 2026 12:00:00 GMT"
TEASER = "The harbour pier reopened on Monday after repairs."
STORY = "\n".join(f"{TEASER} Engineers replaced plank {n} and tested it well." for n in range(5))
COOKIES = (
    "We and our partners use cookies to measure audiences and to show you tailored content. "
    "Choose Accept to agree, or open the privacy settings to withdraw your consent at any time."
)


def russian(declared, sent, header="", before=""):
    feed = f'{before}<?xml version="1.0" encoding="{declared}"?>{rss(item("Мост открыт"))}'
    return Reply(feed.encode(sent), content_type=f"text/xml{header}")


def test_guid_that_flips_to_https_is_the_same_article(poll):
    """feedbin/support#515"""
    guids = (f'<guid isPermaLink="false">{s}://daily.example/1</guid>' for s in ("http", "https"))
    assert [poll(f"<item><title>Pier</title>{guid}</item>") for guid in guids] == [1, 0]


def test_typo_fixed_in_a_slug_that_is_also_the_guid_makes_no_second_article(poll, site, articles):
    """Ranchero-Software/NetNewsWire#3286"""
    for title in ("Harbour peir reopens", "Harbour pier reopens", "Harbour pier reopens"):
        link = site.url(f"/{title.replace(' ', '-')}")
        poll(item(title, link=link, guid=link, pubDate=DATE, description=TEASER))
    assert [article.title for article in articles()] == ["Harbour pier reopens"]


def test_items_that_share_a_guid_are_each_added_once_with_their_own_date(poll, articles):
    """brief-rss/brief#428"""
    items = [item(f"Tide {d}", link=f"/{d}", guid="1", pubDate=f"2026-05-0{d}") for d in "123"]
    assert [poll(*items[:1]), poll(*items[1:2]), poll(*items), poll(*items)] == [1, 1, 1, 0]
    assert [(each.title, each.published.at.day) for each in articles()] == [
        (f"Tide {day}", day) for day in (1, 2, 3)
    ]


def test_story_that_a_feed_repeats_under_numbered_guids_is_one_article(poll, site):
    """FreshRSS/FreshRSS#6521"""
    link = site.url("/pier")
    items = [item("Pier", link=f"{link}?at_medium=RSS", guid=f"{link}#{n}") for n in range(3)]
    assert [poll(*items[:2]), poll(items[2])] == [1, 0]


@pytest.mark.parametrize("name", ["sid", "PHPSESSID", "visit"])
def test_fresh_session_id_in_every_link_duplicates_nothing(poll, name):
    """martinrotter/rssguard#343"""
    feeds = (
        [item(f"Topic {topic}", link=f"/view?t={topic}&{name}={digit * 32}") for topic in "12"]
        for digit in "abc"
    )
    assert [poll(*items) for items in feeds] == [2, 0, 0]


def test_tracking_parameter_is_dropped_and_one_that_selects_the_page_is_not(poll):
    """jfroelich/rss-reader#215"""
    assert poll(item("Pier", link="/story?id=1")) == 1
    assert poll(item("Pier", link="/story?id=1&ncid=rss"), feed="/tech.xml") == 0
    assert poll(item("Quay", link="/story?id=2")) == 1


def test_local_time_without_a_zone_puts_no_article_in_the_future(poll, articles):
    """miniflux/v2#1906"""
    poll(
        item("码头重新开放", pubDate=f"{datetime.now(UTC) + timedelta(hours=8):%Y-%m-%d %H:%M:%S}")
    )
    (article,) = articles()
    assert article.time == article.first_seen < article.published.at


@pytest.mark.parametrize(("zone", "hour"), [("PST", 20), ("GMT+7", 5)])
def test_named_zone_is_not_read_as_utc(poll, articles, zone, hour):
    """miniflux/v2#290"""
    poll(item("Pier", pubDate=f"Mon, 05 Jan 2026 12:00:00 {zone}"))
    assert articles()[0].time == datetime(2026, 1, 5, hour, tzinfo=UTC)


def test_odd_date_is_read_and_a_date_ahead_is_kept_but_not_believed(poll, articles):
    """jocmp/capyreader#353"""
    poll(item("Odd", pubDate="Sat, May 2 2026 02:02:33 PM"), item("Ahead", pubDate="2190-01-01"))
    odd, ahead = articles()
    assert odd.time == datetime(2026, 5, 2, 14, 2, 33, tzinfo=UTC)
    assert (ahead.published.at.year, ahead.time) == (2190, ahead.first_seen)


def test_link_is_resolved_against_a_relative_xml_base(poll, site, articles):
    """feedbin/support#216"""
    entry = '<entry xml:base="2026/"><title>Pier</title><link href="pier"/></entry>'
    poll(reply=Reply(f'<feed xmlns="http://www.w3.org/2005/Atom" xml:base="/a/">{entry}</feed>'))
    assert articles()[0].url == site.url("/a/2026/pier")


def test_opaque_google_news_link_is_left_unfetched_and_credited_to_its_outlet():
    """AndyTheFactory/newspaper4k#645"""
    entry = item("Pier reopens - The Daily", link="https://news.google.com/rss/articles/CBMiAU")
    entry = entry.replace("</item>", '<source url="https://daily.com">The Daily</source></item>')
    url = "https://news.google.com/rss"
    (found,) = listed_articles(parse_feed(rss(entry).encode(), url), url, datetime.now(UTC))
    assert (found.article.title, found.article.publisher) == ("Pier reopens", "daily.com")
    assert (found.article.teaser, found.page) == (True, None)


def test_charset_in_both_header_and_declaration_is_decoded_once(poll, articles):
    """newsboat/newsboat#2230"""
    poll(reply=russian("windows-1251", "cp1251", "; charset=windows-1251"))
    assert articles()[0].title == "Мост открыт"


def test_misspelt_charset_is_understood(poll, articles):
    """simplepie/simplepie#354"""
    poll(reply=russian("cp-1251", "cp1251", "; charset=cp-1251"))
    assert articles()[0].title == "Мост открыт"


@pytest.mark.parametrize("sent", ["cp1251", "utf-8"])
def test_declaration_after_a_blank_line_or_wrong_garbles_nothing(poll, articles, sent):
    """Novik/ruTorrent#3170"""
    poll(reply=russian("windows-1251", sent, before="\n"))
    assert articles()[0].title == "Мост открыт"


def test_server_that_answers_304_for_ever_hides_nothing(poll):
    """FreshRSS/FreshRSS#1020"""
    items = []

    def stuck(request):
        if request.headers["If-None-Match"] or request.headers["If-Modified-Since"]:
            return Reply(status=304)
        headers = {"ETag": '"fixed"', "Last-Modified": "Tue, 01 Jan 2041 00:00:00 GMT"}
        return Reply(rss(*items), headers=headers)

    poll(reply=stuck)
    items.append(item("Pier"))
    new = [poll(reply=stuck) for _ in range(FULL_FETCH_EVERY)]
    assert new == [0] * (FULL_FETCH_EVERY - 1) + [1]


def test_new_content_under_the_old_etag_is_read(poll):
    """miniflux/miniflux-legacy#218"""
    replies = (Reply(rss(item(title)), headers={"ETag": '"same"'}) for title in ("Pier", "Quay"))
    assert [poll(reply=reply) for reply in replies] == [1, 1]


def test_stalled_server_times_out_and_freezes_no_other(store, site, other_site):
    """kurtmckee/feedparser#76"""
    site.routes[FEED] = Reply(stall=True)
    other_site.list(item("Pier"))
    for server in (site, other_site):
        store.save_source(Source(url=server.feed_url))
    healthy, stalled = collect_once(store, CollectSettings(timeout_seconds=2))
    assert healthy.new == 1
    assert "did not finish its answer" in stalled.error


def test_feed_refused_for_its_user_agent_names_the_setting_that_cures_it(store, site, poll):
    """lemon24/reader#181"""

    def choosy(request):
        welcome = request.headers["User-Agent"] == "DailyDesk/1"
        return Reply(rss(item("Pier")), status=200 if welcome else 403)

    poll(reply=choosy)
    assert "user_agent" in store.sources()[0].error
    assert collect_once(store, CollectSettings(user_agent="DailyDesk/1"))[0].new == 1


@pytest.mark.parametrize("reply", [redirect("/zustimmung?url=pier"), Reply(page("Hi", COOKIES))])
def test_consent_page_is_not_stored_as_the_article(poll, site, articles, reply):
    """nextcloud/news#714"""
    site.routes |= {"/pier": reply, "/zustimmung": Reply(page("Hi", COOKIES))}
    poll(item("Pier reopens", link="/pier", description=TEASER))
    assert [(article.text, article.teaser) for article in articles()] == [(TEASER, True)]


def test_story_inside_an_aside_is_extracted_and_not_the_cookie_notice(poll, site, articles):
    """adbar/trafilatura#569"""
    html = page("Pier reopens", STORY).replace("article>", "aside>")
    notice = f'<div id="cookie-notice"><p>{COOKIES}</p><p>{COOKIES} Thank you.</p></div>'
    site.routes["/pier"] = Reply(html.replace("</body>", f"{notice}</body>"))
    poll(item("Pier reopens", link="/pier", description=TEASER))
    assert [(article.text, article.teaser) for article in articles()] == [(STORY, False)]
