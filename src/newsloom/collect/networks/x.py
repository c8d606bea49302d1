"""X's API v2, which charges for each post and user that it returns."""

import asyncio
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from urllib.parse import quote

from newsloom.collect.errors import RestingError, SourceError, UnreachedError
from newsloom.collect.formats.posts.findings import Finding, Gone
from newsloom.collect.formats.posts.json_values import Json, at, first
from newsloom.collect.formats.posts.x import entries_of, read, versions_of
from newsloom.collect.networks.protocol import Network, Page
from newsloom.collect.networks.service import RefusedError, Services
from newsloom.collect.networks.spending import Reservation, Spending
from newsloom.records import Post
from newsloom.records.sources import Target
from newsloom.settings.networks import XSettings

_SEARCH = "/2/tweets/search/recent"
_FEWEST, _SAMPLE, _MOST = 10, 20, 100
_FIELDS = {
    "tweet.fields": "author_id,created_at,edit_history_tweet_ids,entities,geo,lang,note_tweet,"
    "public_metrics,referenced_tweets"
}
_AUTHORS = {
    "expansions": "author_id,geo.place_id",
    "user.fields": "location,protected,public_metrics,verified",
}
_GONE = ("resource-not-found", "not-authorized-for-resource")
_SEARCH_REACH = timedelta(days=6, hours=23)
_ID_EPOCH = datetime.fromtimestamp(1_288_834_974.657, UTC)


class X(Network):
    kind = "x"
    posts_per_recheck = _SAMPLE
    first_recheck = timedelta(days=1)

    def __init__(self, services: Services, settings: XSettings, spending: Spending) -> None:
        self._token = settings.token
        self._service = services.at(settings.url)
        self._spending = spending

    async def resolve(self, target: Target) -> Target:
        if target.type != "account":
            self._require_token()
            return target
        reservation = await self._reserve(1, 1)
        path = f"/2/users/by/username/{quote(target.name, safe='')}"
        answer = await self._paid(reservation, path, {}, users=True)
        if "data" not in answer:
            raise SourceError(f"X shows no account named {target.name}.")
        return Target("account", str(answer["data"]["id"]))

    async def page(self, target: Target, since: int | None, page: str | None) -> Page:
        query: dict[str, str | int | None] = {"since_id": since or None, "pagination_token": page}
        path = f"/2/users/{target.name}/tweets"
        if target.type != "account":
            path, query["query"] = _SEARCH, "#" * (target.type == "tag") + target.name
            # X refuses an id from before the week that it searches.
            if since and datetime.now(UTC) - _time_of(since) > _SEARCH_REACH:
                query["since_id"] = None
        answer = await self._listing(path, query, _SAMPLE if since is None else _MOST)
        marks = [int(entry["id"]) for entry in entries_of(answer)]
        return Page([*read(answer)], marks, at(answer, "meta", "next_token"), filtered=True)

    async def linking(self, url: str) -> Sequence[Finding]:
        query = f'url:"{url.replace(chr(34), "%22")}" -is:retweet'
        return [*read(await self._listing(_SEARCH, {"query": query}, _SAMPLE))]

    async def replies(self, post: Post) -> Sequence[Finding]:
        query = f"in_reply_to_tweet_id:{post.external_id}"
        return [*read(await self._listing(_SEARCH, {"query": query}, _FEWEST))]

    async def recheck(self, posts: Sequence[Post]) -> Sequence[Finding]:
        asked = {str(post.external_id): post for post in posts}
        answer = await self._look_up(list(asked))
        found: list[Finding] = [*read(answer)]
        for error in answer.get("errors", ()):
            post = asked.get(error.get("resource_id"))
            if post and error["type"].endswith(_GONE):
                found.append(Gone(post.id))
        edited = [last for e in entries_of(answer) if (last := versions_of(e)[-1]) != e["id"]]
        return [*found, *read(await self._look_up(edited))] if edited else found

    async def _look_up(self, ids: Sequence[str]) -> Json:
        reservation = await self._reserve(len(ids), len(ids), recheck=True)
        return await self._paid(reservation, "/2/tweets", {"ids": ",".join(ids), **_FIELDS})

    async def _listing(self, path: str, query: Mapping[str, str | int | None], most: int) -> Json:
        reservation = await self._reserve(_FEWEST, most)
        asked = {**query, **_FIELDS, **_AUTHORS, "max_results": reservation.posts}
        answer = await self._paid(reservation, path, asked)
        if "data" not in answer and (error := first(answer.get("errors"))):
            is_hidden = str(error.get("type")).endswith(_GONE)
            cause = (
                "the account is protected, suspended or gone" if is_hidden else "it had an error"
            )
            raise SourceError(f"X gave no posts: {cause}.", passing=not is_hidden)
        return answer

    async def _reserve(self, fewest: int, most: int, *, recheck: bool = False) -> Reservation:
        self._require_token()
        today = datetime.now(UTC).date()
        return await asyncio.to_thread(self._spending.reserve, today, fewest, most, recheck=recheck)

    async def _paid(
        self,
        reservation: Reservation,
        path: str,
        query: Mapping[str, str | int | None],
        *,
        users: bool = False,
    ) -> Json:
        """A call whose answer is lost may have been charged, so its reservation stands."""
        try:
            answer = await self._service.get(path, query, self._token)
        except SourceError as error:
            if isinstance(error, RefusedError | RestingError | UnreachedError):
                await asyncio.to_thread(self._spending.settle, reservation, 0, 0)
            if isinstance(error, RefusedError) and _is_out_of_credit(error):
                await self._service.pause(wait := timedelta(hours=1))
                message = "The X account has used up its credit or its monthly usage."
                raise SourceError(message, retry_after=wait) from None
            raise
        entries, authors = len(entries_of(answer)), len(at(answer, "includes", "users") or ())
        charged = (0, entries) if users else (entries, authors)
        await asyncio.to_thread(self._spending.settle, reservation, *charged)
        return answer

    def _require_token(self) -> None:
        if not self._token:
            raise SourceError("X needs a paid bearer `token` under [collect.x].")


def _is_out_of_credit(error: RefusedError) -> bool:
    return error.status == 402 or str(at(error.body, "type")).endswith("usage-capped")


def _time_of(post_id: int) -> datetime:
    return _ID_EPOCH + timedelta(milliseconds=post_id >> 22)
