import socket
from functools import partial

import aiohttp
import pytest

from newsloom.collect import add_source, collect_once
from newsloom.collect.errors import SourceError
from newsloom.collect.fetching import guard
from newsloom.collect.fetching.guard import reach_of
from newsloom.records import Source
from tests.feed_server import FEED, Reply, item, redirect, rss


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1"),
        *("100.64.0.1", "224.0.0.1", "::1", "::", "fe80::1", "fd00::1", "fec0::1", "ff0e::1"),
        *("::ffff:127.0.0.1", "::127.0.0.1", "64:ff9b::10.0.0.1", "2002:7f00:1::"),
    ],
)
def test_local_addresses_are_private_however_they_are_wrapped(address):
    assert reach_of(address) == "private"


@pytest.mark.parametrize("address", ["93.184.215.14", "2606:2800::1", "64:ff9b::93.184.215.14"])
def test_internet_addresses_are_public(address):
    assert reach_of(address) == "public"


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433", "[::ffff:127.0.0.1]"])
def test_link_to_another_local_server_is_not_followed(store, settings, site, other_site, host):
    site.list(item("Pier", link=f"http://{host}:{other_site.port}/admin"))
    store.save_source(Source(url=site.feed_url))
    (outcome,) = collect_once(store, settings)
    assert (outcome.new, other_site.requests) == (1, [])


@pytest.mark.parametrize("path", ["/news/pier", "/robots.txt", FEED])
def test_redirect_to_another_local_server_is_not_followed(store, settings, site, other_site, path):
    site.publish("Pier", "The pier is open.")
    site.routes[path] = redirect(other_site.url("/admin"))
    store.save_source(Source(url=site.feed_url))
    collect_once(store, settings)
    assert site.requests_for(path)
    assert other_site.requests == []


def test_page_cannot_advertise_a_feed_on_another_local_server(store, settings, site, other_site):
    site.routes["/"] = Reply(f'<link type="application/rss+xml" href="{other_site.feed_url}">')
    del site.routes[FEED]
    with pytest.raises(SourceError, match="private address"):
        add_source(store, site.url(), settings)
    assert other_site.requests == []


def test_feed_that_only_a_page_named_may_not_turn_private(store, settings, site):
    store.save_source(Source(url=site.feed_url, public_only=True))
    (outcome,) = collect_once(store, settings)
    assert "private address" in outcome.error
    assert site.requests == []


def test_public_source_whose_name_is_rebound_reaches_nothing_private(
    store, settings, site, other_site, monkeypatch
):
    """`site` plays the internet. Once its feed is read, its name leads to `other_site`."""
    lookup, socket_within = socket.getaddrinfo, guard.socket_within
    refused = []

    def rebinding(host, port, *arguments, **options):
        server = other_site if site.requests else site
        return lookup("127.0.0.1", server.port, *arguments, **options)

    def by_port(network, address_info):
        real = "public" if address_info[4][1] == site.port else "private"
        monkeypatch.setattr(guard, "reach_of", lambda _: real)
        if real != network:
            refused.append(address_info)
        return socket_within(network, address_info)

    monkeypatch.setattr(aiohttp, "TCPConnector", partial(aiohttp.TCPConnector, use_dns_cache=False))
    monkeypatch.setattr(socket, "getaddrinfo", rebinding)
    monkeypatch.setattr(guard, "reach_of", lambda _: "public")
    monkeypatch.setattr(guard, "socket_within", by_port)
    site.routes[FEED] = Reply(rss(item("Pier", link="/admin")))
    store.save_source(Source(url=f"http://rebinding.test:{site.port}{FEED}"))

    (outcome,) = collect_once(store, settings)
    assert (outcome.new, other_site.requests) == (1, [])
    assert refused
