import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from newsloom.collect import collect_once
from newsloom.collect.fetching.fetcher import Fetcher
from newsloom.collect.fetching.host_slots import REQUESTS_PER_HOST
from newsloom.collect.fetching.urls import web_url
from newsloom.collect.news import page_fetcher
from newsloom.collect.news.full_text import MOST_TRIES
from newsloom.records import Source
from newsloom.settings import CollectSettings
from tests.feed_server import Reply, eventually, page, redirect

TEASER = "The pier reopened on Monday"
TEXT = f"{TEASER}. Engineers replaced its planks and tested them with sandbags."


@pytest.fixture(autouse=True)
def source(store, site):
    store.save_source(Source(url=site.feed_url))


def page_requests(site):
    return [request for request in site.requests if request.path.startswith("/news/")]


def publish_many(site, reply):
    for number in range(20):
        site.routes[site.publish(f"Pier {number}", TEXT)] = reply


@pytest.mark.parametrize(
    "reply",
    [
        pytest.param(Reply(page("Pier", TEXT), status=404), id="missing"),
        pytest.param(Reply(page("Pier", TEXT), content_type="application/pdf"), id="not HTML"),
        pytest.param(Reply(page("Pier", f"{TEASER}. Subscribe to continue.")), id="paywall"),
        pytest.param(redirect("/consent?next=pier"), id="consent page"),
        pytest.param(redirect("/"), id="front page"),
    ],
)
def test_page_that_is_not_the_article_leaves_the_teaser(store, settings, site, articles, reply):
    site.routes[site.publish("Pier", TEXT)] = reply
    site.routes["/"] = site.routes["/consent"] = Reply(page("Welcome", "Other words. " * 30))
    assert collect_once(store, settings)[0].error is None
    assert [(article.text, article.teaser) for article in articles()] == [(TEASER, True)]


def test_robots_txt_is_read_once_and_obeyed_also_after_a_redirect(store, settings, site, articles):
    site.routes["/robots.txt"] = Reply("User-agent: newsloom\nDisallow: /news/secret\n")
    secret = site.publish("Secret", TEXT)
    site.routes[site.publish("Moved", TEXT)] = redirect(secret)
    site.publish("Open", TEXT)
    collect_once(store, settings)
    assert [article.title for article in articles() if not article.teaser] == ["Open"]
    assert (len(site.requests_for("/robots.txt")), site.requests_for(secret)) == (1, [])


def test_failing_robots_txt_allows_nothing(store, settings, site):
    site.routes["/robots.txt"] = Reply(status=503)
    site.publish("Pier", TEXT)
    assert (collect_once(store, settings)[0].new, page_requests(site)) == (1, [])


def test_only_a_few_pages_of_a_host_are_asked_for_at_once(store, settings, site):
    publish_many(site, Reply(page("Pier", TEXT), stall=True))
    with ThreadPoolExecutor() as thread:
        polled = thread.submit(collect_once, store, settings)
        eventually(lambda: len(page_requests(site)) >= REQUESTS_PER_HOST)
        with pytest.raises(TimeoutError):
            polled.result(timeout=0.2)
        at_once = len(page_requests(site))
        site.release()
    assert (at_once, polled.result()[0].new) == (REQUESTS_PER_HOST, 20)


@pytest.mark.parametrize(
    "reply", [Reply(stall=True), Reply(status=429, headers={"Retry-After": "600"})]
)
def test_host_that_stalls_or_throttles_is_left_alone(store, site, reply):
    publish_many(site, reply)
    assert collect_once(store, CollectSettings(timeout_seconds=0.5))[0].new == 20
    assert len(page_requests(site)) < 2 * REQUESTS_PER_HOST


def test_page_is_tried_again_after_a_short_retry_after(store, settings, site, articles):
    replies = iter([Reply(status=429, headers={"Retry-After": "0"}), Reply(page("Pier", TEXT))])
    site.routes[site.publish("Pier", TEXT)] = lambda _: next(replies)
    collect_once(store, settings)
    assert articles()[0].text == TEXT


def test_page_that_failed_in_passing_is_read_at_a_later_poll(store, settings, site, articles):
    path = site.publish("Pier", TEXT)
    site.routes[path].status = 502
    assert collect_once(store, settings)[0].new == 1
    assert [(article.text, article.teaser) for article in articles()] == [(TEASER, True)]
    site.routes[path].status = 200
    assert collect_once(store, settings)[0].new == 0
    assert [(article.text, article.teaser) for article in articles()] == [(TEXT, False)]
    collect_once(store, settings)
    assert len(page_requests(site)) == 2


@pytest.mark.parametrize(("status", "tries"), [(404, 1), (500, MOST_TRIES)])
def test_failing_page_is_not_tried_for_ever(store, settings, site, status, tries):
    site.routes[site.publish("Pier", TEXT)].status = status
    for _ in range(tries + 2):
        collect_once(store, settings)
        (source,) = store.sources()
        store.save_source(Source(url=source.url, polls=source.polls + 2**MOST_TRIES))
    assert len(page_requests(site)) == tries


def test_page_beyond_the_crawl_delay_waits_for_a_later_poll(store, settings, site):
    site.routes["/robots.txt"] = Reply("User-agent: *\nCrawl-delay: 60\n")
    publish_many(site, Reply(page("Pier", TEXT)))
    (outcome,) = collect_once(store, settings)
    assert (outcome.new, outcome.delayed.count, len(page_requests(site))) == (20, 19, 1)


def test_redirect_within_a_site_does_not_wait_out_its_crawl_delay(store, settings, site, articles):
    site.routes["/robots.txt"] = Reply("User-agent: *\nCrawl-delay: 60\n")
    path = site.publish("Pier", TEXT)
    site.routes |= {f"{path}/": site.routes[path], path: redirect(f"{path}/")}
    collect_once(store, settings)
    assert articles()[0].text == TEXT


def test_sites_whose_rules_have_expired_are_forgotten(site, other_site, settings, monkeypatch):
    monkeypatch.setattr(page_fetcher, "_RULES_SECONDS", 0)

    async def sites_held():
        async with Fetcher(settings) as fetcher:
            visitor = page_fetcher.PageFetcher(fetcher, settings)
            for each in (site, other_site):
                link = each.url(each.publish("Pier", TEXT))
                await visitor.get(link, await fetcher.own_host_of(web_url(link)))
            return len(visitor._sites)

    assert asyncio.run(sites_held()) == 1
