import asyncio

import pytest
from yarl import URL

from newsloom.collect import guard
from newsloom.collect.fetch import Fetcher, Home
from tests.feed_server import FEED, redirect


@pytest.mark.parametrize("headers", [{}, {"Authorization": "Bearer hunter2"}])
def test_login_does_not_follow_a_redirect_to_another_host(
    settings, site, other_site, monkeypatch, headers
):
    monkeypatch.setattr(guard, "network_of", lambda _: "public")
    site.routes[FEED] = redirect(other_site.feed_url)
    url = URL(site.feed_url).with_user("ann").with_password("hunter2")

    async def fetch():
        async with Fetcher(settings) as fetcher:
            await fetcher.get(url, Home(url, "public"), headers=headers)

    asyncio.run(fetch())
    assert "Authorization" in site.requests[0].headers
    assert "Authorization" not in other_site.requests[0].headers
