"""One Mastodon server, which sees its own part of the network."""

from collections.abc import Sequence
from time import monotonic
from urllib.parse import quote

from newsloom.collect.errors import SourceError
from newsloom.collect.fetching.urls import origin_of, web_url
from newsloom.collect.formats.posts.findings import Finding, Gone, seconds_of
from newsloom.collect.formats.posts.json_values import Json, at, has
from newsloom.collect.formats.posts.mastodon import has_opted_out, read_statuses
from newsloom.collect.networks.protocol import Network, NotCoveredError, Page
from newsloom.collect.networks.service import RefusedError, Services
from newsloom.identity import canonical_url
from newsloom.records import Post
from newsloom.records.sources import Target
from newsloom.settings.networks import MastodonSettings

_PAGE = 40
_TRENDS_KEPT_SECONDS = 120


class Mastodon(Network):
    kind = "mastodon"
    posts_per_recheck = 20

    def __init__(self, services: Services, settings: MastodonSettings, server: str) -> None:
        self.server = server
        self._host = web_url(server).host
        self._service = services.at(server)
        is_own = settings.url and origin_of(web_url(settings.url)) == origin_of(web_url(server))
        self._token = settings.token if is_own else None
        self._trends: tuple[float, dict[str | None, str]] | None = None

    async def is_there(self) -> bool:
        """Many sites have addresses like Mastodon's. Only a server of it describes itself so."""
        try:
            return has(await self._get("/api/v2/instance"), "domain", "version")
        except RefusedError as error:
            if error.passing:
                raise
            return error.status == 401 and has(error.body, "error")
        except SourceError as error:
            if error.retry_after:
                raise
            return False

    async def resolve(self, target: Target) -> Target:
        if target.type != "account":
            return await super().resolve(target)
        account = await self._get("/api/v1/accounts/lookup", acct=target.name)
        if has_opted_out(account):
            raise SourceError("The account has opted out of being indexed.")
        return Target("account", str(account["id"]), target.server)

    async def page(self, target: Target, since: int | None, page: str | None) -> Page:
        name = quote(target.name, safe="")
        if target.type == "search":
            statuses = await self._search(target.name, page)
        else:
            path = f"timelines/tag/{name}" if target.type == "tag" else f"accounts/{name}/statuses"
            statuses = await self._get(f"/api/v1/{path}", limit=_PAGE, max_id=page)
        if target.type == "tag" and not (statuses or page):
            await self._require_open("hashtag_feeds")
        marks = [seconds_of(at(status, "created_at")) for status in statuses]
        return Page([*read_statuses(statuses)], marks, statuses[-1]["id"] if statuses else None)

    async def linking(self, url: str) -> Sequence[Finding]:
        statuses = await self._search(url, None) if self._token else []
        if trending := (await self._trending()).get(canonical_url(url)):
            statuses += await self._get("/api/v1/timelines/link", url=trending, limit=_PAGE)
            if not statuses:
                await self._require_open("trending_link_feeds")
        elif not statuses:
            raise NotCoveredError(f"{self._host} lists the posts of a link only while it trends.")
        return [*read_statuses(statuses)]

    async def replies(self, post: Post) -> Sequence[Finding]:
        thread = await self._get(f"{_path_of(post)}/context")
        return [*read_statuses(thread["descendants"], [post])]

    async def recheck(self, posts: Sequence[Post]) -> Sequence[Finding]:
        try:
            ids = [str(post.external_id) for post in posts]
            statuses = await self._service.get("/api/v1/statuses", {"id[]": ids}, self._token)
        except RefusedError as error:
            # Servers before 4.3 give one status at a time.
            if error.status != 404:
                raise
            statuses = []
        shown = {status["id"] for status in statuses}
        missing = []
        for post in (post for post in posts if post.external_id not in shown):
            try:
                statuses.append(await self._get(_path_of(post)))
            except RefusedError as error:
                if error.passing:
                    raise
                # A proxy's or a parked domain's 404 is a page.
                if error.status in (404, 410) and has(error.body, "error"):
                    missing.append(Gone(post.id))
        if missing and not await self.is_there():
            raise SourceError(f"{self._host} no longer answers as a Mastodon server.")
        return [*read_statuses(statuses), *missing]

    async def _search(self, words: str, page: str | None) -> Json:
        if not self._token:
            raise SourceError("Searching needs `url` and `token` under [collect.mastodon].")
        found = await self._get(
            "/api/v2/search", q=words, type="statuses", limit=_PAGE, max_id=page
        )
        return found["statuses"]

    async def _trending(self) -> dict[str | None, str]:
        """Asking for these first tells the server nothing of the links that it cannot look up."""
        if self._trends is None or monotonic() - self._trends[0] > _TRENDS_KEPT_SECONDS:
            links = await self._get("/api/v1/trends/links", limit=20)
            self._trends = monotonic(), {canonical_url(link["url"]): link["url"] for link in links}
        return self._trends[1]

    async def _require_open(self, timeline: str) -> None:
        """A closed timeline may answer with an empty list, like one that has no posts."""
        instance = await self._get("/api/v2/instance")
        access = at(instance, "configuration", "timelines_access", timeline) or {}
        allowed = ("public", "authenticated") if self._token else ("public",)
        if access and not any(level in allowed for level in access.values()):
            raise SourceError(f"{self._host} has closed this timeline. Try another server.")

    async def _get(self, path: str, **query: str | int | None) -> Json:
        return await self._service.get(path, query, self._token)


def _path_of(post: Post) -> str:
    return f"/api/v1/statuses/{quote(str(post.external_id), safe='')}"
