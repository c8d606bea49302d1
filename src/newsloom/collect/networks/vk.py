"""VK's walls, search and comments. Its errors come inside answers with status 200."""

from collections.abc import Sequence
from datetime import timedelta

from yarl import URL

from newsloom.collect.errors import SourceError
from newsloom.collect.formats.posts.findings import Finding, seconds_of
from newsloom.collect.formats.posts.json_values import Json, at
from newsloom.collect.formats.posts.vk import read
from newsloom.collect.networks.protocol import Network, Page
from newsloom.collect.networks.service import Services
from newsloom.records import Post
from newsloom.records.sources import Target
from newsloom.settings.networks import VkSettings

_VERSION = "5.199"
_PAGE = 100
# VK's own words are never shown, since its errors repeat the request with its key.
_CAUSES = {
    5: "the token is not valid. Check `token` under [collect.vk]",
    6: "calls came too fast",
    9: "too many calls were alike",
    14: "it wants a captcha solved",
    15: "access is denied",
    18: "the account is deleted or banned",
    29: "the day's quota is used up",
    30: "the profile is private",
    212: "the comments are closed",
}
_PAUSES = {
    6: timedelta(seconds=2),
    9: timedelta(minutes=15),
    14: timedelta(minutes=15),
    29: timedelta(hours=1),
}
_CLOSED = (15, 18, 30, 212)


class _ClosedError(SourceError):
    """One wall or thread is not open to the user."""


class Vk(Network):
    kind = "vk"

    def __init__(self, services: Services, settings: VkSettings) -> None:
        self._settings = settings
        self._service = services.at(settings.url)

    async def page(self, target: Target, since: int | None, page: str | None) -> Page:
        if target.type == "account":
            offset = int(page or 0)
            answer = await self._call("wall.get", domain=target.name, offset=offset, count=_PAGE)
            items = answer["response"]["items"]
            is_last = not items or offset + len(items) >= answer["response"]["count"]
            # Posts that are deleted between two pages pull later ones forward, so pages overlap.
            older = None if is_last else str(offset + len(items) - len(items) // 10)
        else:
            words = "#" * (target.type == "tag") + target.name
            answer = await self._call("newsfeed.search", q=words, count=_PAGE, start_from=page)
            items, older = answer["response"]["items"], answer["response"].get("next_from")
        return Page([*read(answer)], [seconds_of(at(item, "date")) for item in items], older)

    async def linking(self, url: str) -> Sequence[Finding]:
        return [*read(await self._call("newsfeed.search", q=url, count=_PAGE))]

    async def replies(self, post: Post) -> Sequence[Finding]:
        return await self._comments(_thread_of(post))

    async def recheck(self, posts: Sequence[Post]) -> Sequence[Finding]:
        found: list[Finding] = []
        if keys := [key for post in posts if (key := _thread_of(post)) == post.external_id]:
            found += read(await self._call("wall.getById", posts=",".join(keys)))
        for key in {_thread_of(post) for post in posts if _thread_of(post) != post.external_id}:
            found += await self._comments(key)
        return found

    async def _comments(self, key: str) -> Sequence[Finding]:
        wall, _, number = key.partition("_")
        query = {"count": _PAGE, "need_likes": 1, "thread_items_count": 10}
        try:
            answer = await self._call("wall.getComments", owner_id=wall, post_id=number, **query)
        except _ClosedError:
            return []
        return [*read(answer, key)]

    async def _call(self, method: str, **query: str | int | None) -> Json:
        if not self._settings.token:
            raise SourceError("VK needs a `token` under [collect.vk].")
        answer = await self._service.get(
            f"/method/{method}",
            query | {"v": _VERSION, "extended": 1, "fields": "sex,city"},
            self._settings.token,
            spacing=1 / self._settings.calls_per_second,
        )
        if "error" not in answer:
            return answer
        code = int(answer["error"]["error_code"])
        if pause := _PAUSES.get(code):
            await self._service.pause(pause)
        cause = f": {_CAUSES[code]}" if code in _CAUSES else ""
        message = f"VK answered with error {code}{cause}."
        raise (_ClosedError if code in _CLOSED else SourceError)(message, retry_after=pause)


def _thread_of(post: Post) -> str:
    """The key of the wall post that this one is, or comments on."""
    return URL(str(post.url)).name.removeprefix("wall")
