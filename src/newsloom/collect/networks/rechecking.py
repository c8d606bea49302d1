"""Compares stored posts with their network, so that edits and deletions are followed."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta

from newsloom.collect.errors import SourceError
from newsloom.collect.networks.clients import Networks, expecting_answers_of
from newsloom.collect.networks.names import NETWORK_NAMES
from newsloom.collect.networks.protocol import Network
from newsloom.collect.networks.recheck_queue import Recheck, RecheckQueue
from newsloom.collect.networks.stored_posts import StoredPosts
from newsloom.store import Store

logger = logging.getLogger(__name__)

_POSTS_AT_ONCE = 1000
_AFTER_OUTAGE, _AFTER_REFUSAL = timedelta(hours=1), timedelta(hours=12)


async def recheck_due(store: Store, networks: Networks, kind: str, now: datetime) -> None:
    """Each post is next due when it has been here twice as long."""
    queue = RecheckQueue(store, kind)
    by_server = defaultdict(list)
    for recheck in await asyncio.to_thread(queue.due, now, _POSTS_AT_ONCE):
        by_server[recheck.server].append(recheck)
    await asyncio.gather(
        *(_recheck(store, networks.of(kind, server), due, now) for server, due in by_server.items())
    )


async def _recheck(store: Store, network: Network, due: Sequence[Recheck], now: datetime) -> None:
    posts = await asyncio.to_thread(store.posts, {recheck.post for recheck in due})
    dues = {post.id: now + max(now - post.first_seen, network.first_recheck) for post in posts}
    for start in range(0, len(posts), network.posts_per_recheck):
        batch = posts[start : start + network.posts_per_recheck]
        try:
            with expecting_answers_of(network.kind):
                findings = await network.recheck(batch)
            await asyncio.to_thread(StoredPosts(store).update, findings, current=True)
        except SourceError as error:
            logger.info("Posts on %s wait to be rechecked: %s", NETWORK_NAMES[network.kind], error)
            wait = error.retry_after or (_AFTER_OUTAGE if error.passing else _AFTER_REFUSAL)
            dues |= {post.id: now + wait for post in posts[start:]}
            # The batch that failed comes after the rest, in case one of its posts is the cause.
            dues |= {post.id: now + wait + timedelta(minutes=1) for post in batch}
            break
    await asyncio.to_thread(RecheckQueue(store, network.kind).postpone, due, dues)
