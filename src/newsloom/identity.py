"""When two sightings are the same item: canonical URLs, and the ids made from them."""

import re
from functools import lru_cache
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from xxhash import xxh3_128_hexdigest

from newsloom.records import ItemId, Post, StoryId

# Only parameters that never select a page: dropping all of them would merge `?id=1` with `?id=2`.
_TRACKING = re.compile(
    r"utm_\w+|(at|ns|mc|pk|itm|wt)_\w+|\w*clid|\w*sessid|j?sessionid|ncid|ocid|icid|ito|cmp|cmpid"
    r"|smid|smtyp|xtor|maca|igshid|ref_src|ref_url|traffic_source|__twitter_impression|_ga|amp"
    r"|_gl|_hsenc|_hsmi|mkt_tok|guccounter|guce_\w+|wt\.\w+|sess(ion)?_id",
    re.IGNORECASE,
)
# Names that select a page elsewhere, with values that do not.
_TRACKING_PAIR = re.compile(
    r"(ref|src|source|from|via|mod|origin|partner)=rss.*|sess(ion)?=(?=.*\d)[a-z0-9]{20,}",
    re.IGNORECASE,
)
_FORUM_SESSION = re.compile(r"sid=[0-9a-f]{32}")
_NO_SCHEME = re.compile(r"[\w-]+(\.[\w-]+)+/")
_EDITION_PREFIX = re.compile(r"^(www\d?|m|mobile|amp)\.(?=.+\.)")
_PATH_NOISE = re.compile(r";jsessionid=[^/]*|(?<!/)(/amp)?/*$", re.IGNORECASE)
_POST_ADDRESS = re.compile(r"/(status|statuses|@[^/]+)/\d+|/(profile/|@)[^/]+/post/")
# Older sites escape in windows-1251 or GBK. Replacing such bytes would make their pages one.
_KEEP_BYTES = "backslashreplace"
_ID_LENGTH = 20
_STORY_ID_LENGTH = 14


def host_of(url: str | None) -> str | None:
    """The site of a web address, without `www.` and its like."""
    address = canonical_url(url)
    return re.split(r"[/?#]", address, maxsplit=1)[0] if address else None


def canonical_url(url: str | None, *, keep_fragment: bool = False) -> str | None:
    """The form that all spellings of a web address share, or None if it is no web address.

    The result is a key, not a link: it has no scheme, since feeds flip between http and https.
    """
    parts = _address_and_fragment(url) if url else None
    if parts is None:
        return None
    address, fragment = parts
    # A fragment that starts like a path is a single-page site's route.
    if fragment and (keep_fragment or fragment.startswith(("/", "!"))):
        return f"{address}#{fragment}"
    return address


# An item's URL is asked for its id, its publisher and its handles in turn.
@lru_cache(maxsize=1024)
def _address_and_fragment(url: str) -> tuple[str, str] | None:
    url = url.strip()
    try:
        parts = urlsplit(f"http://{url}" if _NO_SCHEME.match(url) else url)
        host, port = parts.hostname, parts.port
    except ValueError:
        return None
    if parts.scheme not in ("http", "https") or not host:
        return None
    address = _EDITION_PREFIX.sub("", host) + (f":{port}" if port not in (None, 80, 443) else "")
    address += _PATH_NOISE.sub("", unquote(parts.path, errors=_KEEP_BYTES))
    return address + _canonical_query(parts.query), parts.fragment


# Most links of a source have the same query, or none.
@lru_cache(maxsize=1024)
def _canonical_query(query: str) -> str:
    pairs = _selecting(parse_qsl(query, keep_blank_values=True, errors=_KEEP_BYTES))
    return f"?{urlencode(pairs)}" if pairs else ""


def without_tracking(url: str) -> str:
    """The link without its fragment, and without what may tell who followed it."""
    parts = urlsplit(re.sub(r"(?i);jsessionid=[^/?#]*", "", url))
    pairs = parse_qsl(parts.query, keep_blank_values=True, errors="surrogateescape")
    selecting = set(_selecting(pairs))
    query = urlencode([pair for pair in pairs if pair in selecting], errors="surrogateescape")
    return parts._replace(query=query, fragment="").geturl()


def _selecting(pairs: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """The parameters that may select the page, in order."""
    kept = sorted(
        pair
        for pair in pairs
        if not (_TRACKING.fullmatch(pair[0]) or _TRACKING_PAIR.fullmatch("=".join(pair)))
    )
    # Alone, a `sid` is as likely the id of a story.
    return [pair for pair in kept if not _FORUM_SESSION.fullmatch("=".join(pair))] or kept


def page_address(url: str | None, *, keep_fragment: bool = False) -> str | None:
    """The canonical URL if it names one page. A site's front page identifies no item."""
    address = canonical_url(url, keep_fragment=keep_fragment)
    return address if address and re.search(r"[/?#]", address) else None


def article_id(url: str | None, *otherwise: str | None) -> ItemId:
    """An article is its canonical URL or, without one, whatever the caller knows of it."""
    address = page_address(url)
    return digest("article", address) if address else digest("article", None, *otherwise)


def post_id(url: str | None, author: str | None, text: str, *otherwise: str | None) -> ItemId:
    """A post is its canonical URL or, without one, whatever the caller knows of it.

    Tables often hold as `url` the page that a post shares or comments on. So the author is part of
    it, and so is the text, unless there is an author and the URL is a network's for one post.
    """
    address = page_address(url, keep_fragment=True)
    voice = (author or "").casefold().removeprefix("@")
    if address and voice and _POST_ADDRESS.search(address):
        return digest("post", address, voice)
    return digest("post", address, voice, text, *(() if address else otherwise))


def network_post_id(network: str, key: str) -> ItemId:
    """A post that a network's own data describes is the lasting key that it has there."""
    return digest("network post", network, key)


def post_handles(post: Post) -> set[str]:
    """What another post would call it in a reply or a quote."""
    return set(filter(None, (post.external_id, canonical_url(post.url, keep_fragment=True))))


def story_id(origin: str) -> StoryId:
    """Made from what founded the story, so that a step done again gives the same id."""
    return digest("story", origin)[:_STORY_ID_LENGTH]


def is_item_id(text: str) -> bool:
    return bool(re.fullmatch(rf"[0-9a-f]{{{_ID_LENGTH}}}", text))


def digest(*parts: str | None) -> str:
    joined = "\x1f".join(part or "" for part in parts)
    return xxh3_128_hexdigest(joined.encode(errors="replace"))[:_ID_LENGTH]
