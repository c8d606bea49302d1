"""Bluesky's accounts, lists, searches and threads. Only searching uses the user's login."""

import asyncio
import json
from collections.abc import Collection, Sequence

from pydantic import SecretStr

from newsloom.collect.errors import SourceError
from newsloom.collect.formats.posts.bluesky import published, read
from newsloom.collect.formats.posts.findings import Finding, Gone, seconds_of
from newsloom.collect.formats.posts.json_values import Json, at
from newsloom.collect.networks.protocol import Network, Page
from newsloom.collect.networks.service import RefusedError, Services
from newsloom.records import Post
from newsloom.records.sources import Target
from newsloom.settings.networks import BlueskySettings

_FEED = "/xrpc/app.bsky.feed"
_SESSIONS = "/xrpc/com.atproto.server"
_PAGE = 100
_AT_ONCE = 25


class Bluesky(Network):
    kind = "bluesky"
    posts_per_recheck = _AT_ONCE

    def __init__(self, services: Services, settings: BlueskySettings) -> None:
        self._settings = settings
        self._public = services.at(settings.url)
        self._account_server = services.at(settings.login_url)
        self._logging_in = asyncio.Lock()
        self._session: Json = None
        self._refusal: str | None = None

    async def resolve(self, target: Target) -> Target:
        if target.type == "account":
            return Target("account", await self._did(target.name))
        if target.type == "list":
            owner, _, key = target.name.partition("/")
            target = Target("list", f"at://{await self._did(owner)}/app.bsky.graph.list/{key}")
        return await super().resolve(target)

    async def page(self, target: Target, since: int | None, page: str | None) -> Page:
        if target.type in ("account", "list"):
            method, name = (
                ("getListFeed", "list") if target.type == "list" else ("getAuthorFeed", "actor")
            )
            query = {name: target.name, "cursor": page}
            answer = await self._public.get(f"{_FEED}.{method}", {**query, "limit": _PAGE})
            times = [
                at(one, "reason", "indexedAt") or published(at(one, "post"))
                for one in answer["feed"]
            ]
            older = answer.get("cursor")
        else:
            words = f"#{target.name}" if target.type == "tag" else target.name
            answer = await self._search(q=words, sort="latest", cursor=page)
            times = list(map(published, answer["posts"]))
            older = answer.get("cursor") if self._settings.app_password else None
        return Page([*read(answer)], list(map(seconds_of, times)), older)

    async def linking(self, url: str) -> Sequence[Finding]:
        return [*read(await self._search(q="*", url=url, sort="latest"))]

    async def replies(self, post: Post) -> Sequence[Finding]:
        return [*read(await self._thread(post, depth=6))]

    async def recheck(self, posts: Sequence[Post]) -> Sequence[Finding]:
        # No call shows whether a repost still stands.
        asked = {str(post.external_id): post for post in posts if not post.repost}
        if not asked:
            return []
        answer = await self._public.get(f"{_FEED}.getPosts", {"uris": list(asked)})
        found = [*read(answer)]
        for uri in asked.keys() - {view["uri"] for view in answer["posts"]}:
            try:
                await self._thread(asked[uri], depth=0)
            except RefusedError as error:
                if error.passing:
                    raise
                if at(error.body, "error") == "NotFound":
                    found.append(Gone(asked[uri].id))
        return found

    async def profiles(self, dids: Collection[str]) -> dict[str, Json]:
        """Those of the accounts that are active, with their handles and labels."""
        ordered = sorted(dids)
        found: dict[str, Json] = {}
        for start in range(0, len(ordered), _AT_ONCE):
            query = {"actors": ordered[start : start + _AT_ONCE]}
            answer = await self._public.get("/xrpc/app.bsky.actor.getProfiles", query)
            found |= {profile["did"]: profile for profile in answer["profiles"]}
        return found

    async def _thread(self, post: Post, depth: int) -> Json:
        query = {"depth": depth, "parentHeight": 0}
        return await self._public.get(f"{_FEED}.getPostThread", {"uri": post.external_id, **query})

    async def _did(self, handle: str) -> str:
        if handle.startswith("did:"):
            return handle
        path = "/xrpc/com.atproto.identity.resolveHandle"
        return str((await self._public.get(path, {"handle": handle}))["did"])

    async def _search(self, **given: str | None) -> Json:
        path, query = f"{_FEED}.searchPosts", {**given, "limit": str(_PAGE)}
        try:
            if not self._settings.app_password:
                return await self._public.get(path, query)
            return await self._account_server.get(path, query, token := await self._token())
        except RefusedError as error:
            if not self._settings.app_password and error.status in (401, 403):
                raise SourceError(
                    "Bluesky refuses searches without a login. "
                    "Set `handle` and `app_password` under [collect.bluesky]."
                ) from None
            if at(error.body, "error") != "ExpiredToken":
                raise
        return await self._account_server.get(path, query, await self._token(expired=token))

    async def _token(self, expired: SecretStr | None = None) -> SecretStr:
        async with self._logging_in:
            if expired and self._session and expired == SecretStr(self._session["accessJwt"]):
                self._session = await self._renewed()
            self._session = self._session or await self._log_in()
            return SecretStr(self._session["accessJwt"])

    async def _renewed(self) -> Json:
        headers = {"Authorization": f"Bearer {self._session['refreshJwt']}"}
        try:
            return await self._account_server.post(f"{_SESSIONS}.refreshSession", headers)
        except RefusedError as error:
            if error.passing:
                raise
            return None

    async def _log_in(self) -> Json:
        """An account has 300 logins a day, so a password that was refused is not sent again."""
        if not self._refusal:
            password = self._settings.app_password or SecretStr("")
            login = {"identifier": self._settings.handle, "password": password.get_secret_value()}
            headers, body = {"Content-Type": "application/json"}, json.dumps(login).encode()
            try:
                return await self._account_server.post(f"{_SESSIONS}.createSession", headers, body)
            except RefusedError as error:
                if error.passing:
                    raise
                self._refusal = f"{error} Check `handle` and `app_password`, and start again."
        raise SourceError(self._refusal)
