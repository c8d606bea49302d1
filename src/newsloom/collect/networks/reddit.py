"""Reddit: its API with the user's keys, and its Atom feeds without them."""

import asyncio
from collections.abc import Sequence
from time import monotonic
from urllib.parse import quote

from aiohttp import encode_basic_auth
from pydantic import SecretStr

from newsloom.collect.errors import SourceError
from newsloom.collect.formats.posts.findings import Finding, seconds_of
from newsloom.collect.formats.posts.json_values import Json, at
from newsloom.collect.formats.posts.reddit import read, read_feed
from newsloom.collect.networks.protocol import Network, Page
from newsloom.collect.networks.service import RefusedError, Services
from newsloom.records import Post
from newsloom.records.sources import Target
from newsloom.settings.networks import RedditSettings

_PAGE = 100
_RENEW_EARLY_SECONDS = 60


class Reddit(Network):
    kind = "reddit"

    def __init__(self, services: Services, settings: RedditSettings) -> None:
        self._settings = settings
        self._api = services.at(settings.url)
        self._site = services.at(settings.site_url)
        self._logging_in = asyncio.Lock()
        self._session: tuple[SecretStr, float] | None = None

    async def resolve(self, target: Target) -> Target:
        # A feed may be fetched once a minute, and that once is left to the first poll.
        return await super().resolve(target) if self._settings.client_id else target

    async def page(self, target: Target, since: int | None, page: str | None) -> Page:
        path, query = _listing(target)
        if not self._settings.client_id:
            spacing = self._settings.feed_seconds
            feed = await self._site.fetch(f"{path}/.rss", query, spacing=spacing)
            found = [*read_feed(feed.body)]
            return Page(found, [seconds_of(e.published) for e in found if isinstance(e, Post)])
        listing = await self._get(path, **query, limit=_PAGE, after=page)
        times = (at(child, "data", "created_utc") for child in listing["data"]["children"])
        return Page([*read(listing)], list(map(seconds_of, times)), listing["data"].get("after"))

    async def linking(self, url: str) -> Sequence[Finding]:
        return [*read(await self._get("/api/info", url=url, limit=_PAGE))]

    async def replies(self, post: Post) -> Sequence[Finding]:
        number = quote(str(post.external_id).removeprefix("t3_"), safe="")
        listings = await self._get(f"/comments/{number}", limit=500)
        return [found for listing in listings for found in read(listing)]

    async def recheck(self, posts: Sequence[Post]) -> Sequence[Finding]:
        names = ",".join(str(post.external_id) for post in posts)
        return [*read(await self._get("/api/info", id=names, limit=_PAGE))]

    async def _get(self, path: str, **query: str | int | None) -> Json:
        query["raw_json"] = 1
        token = await self._token()
        try:
            return await self._api.get(path, query, token)
        except RefusedError as error:
            if error.status != 401:
                raise
        self._session = None
        return await self._api.get(path, query, await self._token())

    async def _token(self) -> SecretStr:
        async with self._logging_in:
            if self._session is None or self._session[1] < monotonic():
                self._session = await self._log_in()
            return self._session[0]

    async def _log_in(self) -> tuple[SecretStr, float]:
        name, secret = self._settings.client_id, self._settings.client_secret
        if not (name and secret):
            raise SourceError("This needs `client_id` and `client_secret` under [collect.reddit].")
        headers = {
            "Authorization": encode_basic_auth(name.get_secret_value(), secret.get_secret_value()),
            "Content-Type": "application/x-www-form-urlencoded",
        }
        grant = await self._site.post(
            "/api/v1/access_token", headers, b"grant_type=client_credentials"
        )
        if "access_token" not in grant:
            raise SourceError("Reddit refused the login. Check `client_id` and `client_secret`.")
        lifetime = grant.get("expires_in", 3600) - _RENEW_EARLY_SECONDS
        return SecretStr(grant["access_token"]), monotonic() + lifetime


def _listing(target: Target) -> tuple[str, dict[str, str]]:
    """A search within a subreddit is named `subreddit/words`, and one of all Reddit `/words`."""
    name = quote(target.name, safe="+")
    match target.type:
        case "community":
            return f"/r/{name}/new", {}
        case "account":
            return f"/user/{name}/submitted", {"sort": "new"}
        case "site":
            return f"/domain/{name}/new", {}
        case _:
            within, _, words = target.name.partition("/")
            query = {"q": words, "sort": "new"}
            if within:
                return f"/r/{within}/search", query | {"restrict_sr": "1"}
            return "/search", query
