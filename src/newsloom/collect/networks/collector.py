"""Collects an account, a tag or a search: back from its newest post to those already read."""

import asyncio
from dataclasses import replace

from newsloom.collect.collector import Collected
from newsloom.collect.errors import SourceError
from newsloom.collect.networks.clients import Networks, expecting_answers_of
from newsloom.collect.networks.protocol import Page
from newsloom.collect.networks.service import RefusedError
from newsloom.collect.networks.stored_posts import StoredPosts
from newsloom.credentials import display_url
from newsloom.records import Source
from newsloom.records.sources import Cursor

_PAGES_PER_POLL = 10


class NetworkCollector:
    def __init__(self, networks: Networks, stored_posts: StoredPosts) -> None:
        self._networks = networks
        self._posts = stored_posts

    async def collect(self, source: Source) -> Collected:
        """A run that is longer than one poll's pages, or that fails, goes on at the next poll."""
        assert source.target
        network = self._networks.of(source.kind, source.target.server)
        cursor, new, fresh, gap, failure = source.cursor, 0, 0, False, None
        for _ in range(_PAGES_PER_POLL):
            since, place = (cursor.since, cursor.page) if cursor else (None, None)
            try:
                with expecting_answers_of(source.kind):
                    page = await network.page(source.target, since, place)
                shown = display_url(source.url)
                new += await asyncio.to_thread(self._posts.add, page.findings, network, shown)
            except SourceError as error:
                failure = error
                # A page's name may have expired. The run then starts again from the top.
                if cursor and isinstance(error, RefusedError) and error.status == 400:
                    cursor = Cursor(cursor.since)
                break
            fresh += sum(mark > (since or 0) for mark in page.marks)
            gap = _ends_short(page, since)
            cursor = _advanced(cursor, page)
            if cursor.page is None:
                break
        return Collected(replace(source, cursor=cursor), new, fresh, gap, failure)


def _advanced(cursor: Cursor | None, page: Page) -> Cursor:
    """The first poll reads one page, and no history."""
    if cursor is None:
        return Cursor(max(page.marks, default=0))
    newest = max([cursor.newest or cursor.since, *page.marks])
    # Posts with the very mark of `since` may go on over the page, so only an older one ends a run.
    has_arrived = bool(page.marks) and page.marks[-1] < cursor.since
    if has_arrived or not page.older or page.older == cursor.page:
        return Cursor(newest)
    return Cursor(cursor.since, newest, str(page.older))


def _ends_short(page: Page, since: int | None) -> bool:
    """Whether the network stops listing before the posts that were read last time."""
    if not (since and page.marks) or page.older or page.filtered:
        return False
    return page.marks[-1] > since
