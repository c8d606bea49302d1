"""Web addresses, and what a source's own host is trusted with."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from yarl import URL

from newsloom.collect.errors import SourceError

Origin: TypeAlias = tuple[str, str | None, int | None]
Reach: TypeAlias = Literal["public", "private"]


def origin_of(url: URL) -> Origin:
    return url.scheme, url.raw_host, url.port


def web_url(address: str, base: URL | None = None) -> URL:
    try:
        url = base.join(URL(address)) if base else URL(address)
        if url.scheme in ("http", "https") and url.host:
            return url
    except ValueError:
        pass
    raise SourceError("The address is not a valid http or https URL.")


@dataclass(frozen=True, slots=True)
class OwnHost:
    """A source's own host: the only one that may be private, and the only one sent its login."""

    url: URL
    reach: Reach

    def holds(self, url: URL) -> bool:
        return origin_of(url) == origin_of(self.url)

    def reach_for(self, url: URL) -> Reach:
        return self.reach if self.holds(url) else "public"
