import asyncio

from yarl import URL

from newsloom.collect.fetching import guard
from newsloom.collect.fetching.fetcher import Fetcher
from newsloom.collect.fetching.urls import OwnHost
from tests.feed_server import FEED, redirect


def test_login_does_not_follow_a_redirect_to_another_host(settings, site, other_site, monkeypatch):
    monkeypatch.setattr(guard, "reach_of", lambda _: "public")
    site.routes[FEED] = redirect(other_site.feed_url)
    url = URL(site.feed_url).with_user("ann").with_password("hunter2")

    async def fetch():
        async with Fetcher(settings) as fetcher:
            await fetcher.get(url, OwnHost(url, "public"))

    asyncio.run(fetch())
    assert "Authorization" in site.requests[0].headers
    assert "Authorization" not in other_site.requests[0].headers
