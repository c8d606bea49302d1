"""Looks up who links to the articles of rising stories, and the replies to them."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from newsloom.collect.errors import SourceError
from newsloom.collect.formats.posts.findings import Finding
from newsloom.collect.networks.clients import Networks, expecting_answers_of
from newsloom.collect.networks.lookups import Lookup, lookups, mastodon_server, why_off
from newsloom.collect.networks.names import NETWORK_NAMES
from newsloom.collect.networks.protocol import Network, NotCoveredError
from newsloom.collect.networks.public_addresses import public_addresses
from newsloom.collect.networks.service import RefusedError
from newsloom.collect.networks.stored_posts import StoredPosts
from newsloom.identity import canonical_url
from newsloom.records import ItemId, Post, Source, Story, StoryId
from newsloom.settings import CollectSettings
from newsloom.store import Store

_FIRST_WAIT, _LONGEST_WAIT = timedelta(minutes=15), timedelta(hours=8)
_RISING_FOR = timedelta(days=2)
_HOTTEST = 200
_FIRST_ARTICLES = 50
_THREADS = 5


class Discussion:
    def __init__(
        self, store: Store, networks: Networks, stored_posts: StoredPosts, settings: CollectSettings
    ) -> None:
        self._posts = stored_posts
        self._store, self._networks, self._settings = store, networks, settings
        self._lookups = lookups(store)

    async def look_up_due(self, kind: str, now: datetime) -> list[Lookup]:
        """Each story's wait doubles from one lookup to the next. The hottest go first."""
        sources = await asyncio.to_thread(self._store.sources)
        if why_off(kind, self._settings, sources):
            return []
        server = mastodon_server(self._settings, sources) if kind == "mastodon" else None
        network = self._networks.of(kind, server)
        made, failure = [], None
        for story in await asyncio.to_thread(self._rising, now):
            if not (lookup := await asyncio.to_thread(self._claim, story.id, kind, now)):
                continue
            found: set[ItemId] = set()
            problem = None
            try:
                # What stops one story's lookup would stop the others', so they are spared it.
                if failure is None:
                    problem = await self._look_up(story.id, network, sources, found)
            except SourceError as error:
                failure = error
            if failure:
                problem = str(failure)
                if failure.retry_after:
                    lookup = replace(
                        lookup, due=now + failure.retry_after, rounds=lookup.rounds - 1
                    )
            made.append(replace(lookup, at=now, found=len(found), problem=problem))
            await asyncio.to_thread(self._change, story.id, kind, lambda _: made[-1])
        return made

    def _rising(self, now: datetime) -> list[Story]:
        rising = [
            story
            for story in self._store.stories("heat", _HOTTEST)
            if story.collected and now - min(story.collected, story.updated) < _RISING_FOR
        ]
        return rising[: self._settings.rising_stories]

    def _claim(self, story: StoryId, kind: str, now: datetime) -> Lookup | None:
        """Puts off the next lookup before this one is made, so that no other process repeats it."""
        claimed = None

        def put_off(last: Lookup | None) -> Lookup:
            nonlocal claimed
            last, claimed = last or Lookup(due=now), None
            if last.due <= now:
                wait = min(_FIRST_WAIT * 2 ** min(last.rounds, 10), _LONGEST_WAIT)
                claimed = replace(last, due=now + wait, rounds=last.rounds + 1)
            return claimed or last

        last = (self._lookups.get(story) or {}).get(kind)
        if last is None or last.due <= now:
            self._change(story, kind, put_off)
        return claimed

    def _change(self, story: StoryId, kind: str, change: Callable[[Lookup | None], Lookup]) -> None:
        self._lookups.update(
            story, lambda kept: (kept or {}) | {kind: change((kept or {}).get(kind))}
        )

    async def _look_up(
        self, story: StoryId, network: Network, sources: Sequence[Source], found: set[ItemId]
    ) -> str | None:
        """Adds to `found` as it goes, and says why some addresses could not be looked up."""
        ids = await asyncio.to_thread(self._store.members, story, "article", _FIRST_ARTICLES)
        urls = await public_addresses(await asyncio.to_thread(self._store.articles, ids), sources)
        problem = None if urls else "None of its articles has a public address to look up."
        linking: dict[ItemId, Post] = {}
        for url in urls:
            try:
                with expecting_answers_of(network.kind):
                    hits = [hit for hit in await network.linking(url) if _may_link_to(hit, url)]
            except SourceError as error:
                if not _concerns_one_address(error):
                    raise
                problem = str(error)
                continue
            linking |= {hit.id: hit for hit in hits if isinstance(hit, Post)}
            found |= await self._add(hits, network)
        answered = [post for post in linking.values() if post.counts.get("replies")]
        for post in sorted(answered, key=lambda post: -post.counts["replies"])[:_THREADS]:
            try:
                with expecting_answers_of(network.kind):
                    thread = await network.replies(post)
            except RefusedError as error:
                # A post can be deleted, or its thread closed, between the two calls.
                if error.passing:
                    raise
                continue
            found |= await self._add(thread, network)
        return problem

    async def _add(self, findings: Sequence[Finding], network: Network) -> set[ItemId]:
        source = f"{NETWORK_NAMES[network.kind]} lookup"
        await asyncio.to_thread(self._posts.add, findings, network, source)
        return {found.id for found in findings if isinstance(found, Post)}


def _concerns_one_address(error: SourceError) -> bool:
    is_refused = isinstance(error, RefusedError) and error.status in (400, 404, 414, 422)
    return is_refused or isinstance(error, NotCoveredError)


def _may_link_to(hit: Finding, url: str) -> bool:
    """Networks match addresses loosely. What is no post is passed on to be dealt with."""
    return not isinstance(hit, Post) or canonical_url(url) in map(canonical_url, hit.links)
