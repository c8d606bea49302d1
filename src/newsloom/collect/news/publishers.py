"""The name under which all feeds of one outlet count as one publisher."""

import re
from functools import cache

from publicsuffixlist import PublicSuffixList

from newsloom.identity import host_of

# Domains of many outlets, besides those that the public suffix list knows.
_SHARED_DOMAINS = frozenset(
    {"beehiiv.com", "ghost.io", "go.com", "livejournal.com", "medium.com", "substack.com"}
    | {"europa.eu", "indiatimes.com", "tumblr.com", "wordpress.com"}
)
_SAME_OUTLET = {"bbc.co.uk": "bbc.com", "bbci.co.uk": "bbc.com"}
_SECTION = re.compile(r"\s[-–—|>»/]\s|:\s")


def publisher_of(url: str, feed_title: str | None = None) -> str | None:
    """The site's domain, so that `edition.cnn.com` and `money.cnn.com` are both `cnn.com`.

    A site with no domain, such as a bare IP address, goes by its feed's title less the section.
    """
    host = host_of(url)
    if not host:
        return None
    name = re.sub(r":\d+$", "", host)
    domain = None if re.search(r":|\.\d+$", name) else _suffixes().privatesuffix(name)
    if not domain:
        return _SECTION.split(feed_title or "")[0] or host
    return name if domain in _SHARED_DOMAINS else _SAME_OUTLET.get(domain, domain)


@cache
def _suffixes() -> PublicSuffixList:
    return PublicSuffixList()
