from datetime import UTC, datetime
from email.utils import format_datetime

from newsloom.collect import add_source, collect_once
from tests.network_server import NetworkServer, hn_hit


def test_articles_and_posts_older_than_the_desk_keeps_are_skipped(store, site, articles):
    old = site.publish("Pier opens", "It opened.", published="Mon, 06 May 2019 08:00:00 GMT")
    site.publish("Pier closes", "It closed.", published=format_datetime(datetime.now(UTC)))
    site.publish("Pier for sale", "No date is given.")
    with NetworkServer() as server:
        server.routes["/hn/*"] = {"hits": [hn_hit(2), hn_hit(1, created_at_i=1_500_000_000)]}
        for address in (site.feed_url, "hn:pier"):
            add_source(store, address, server.settings())
        collect_once(store, server.settings(), keep_days=30)
    assert {article.title for article in articles()} == {"Pier closes", "Pier for sale"}
    assert (store.counts().posts, site.requests_for(old)) == (1, [])
