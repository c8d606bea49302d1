"""What is asked of every social network. Each call raises `SourceError` if it cannot answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Protocol

from newsloom.collect.errors import SourceError
from newsloom.collect.formats.posts.findings import Finding
from newsloom.records import Post
from newsloom.records.sources import Target


class NotCoveredError(SourceError):
    """The network works, but cannot say who links to this one address."""


@dataclass(frozen=True, slots=True)
class Page:
    """A stretch of a listing, newest first, with a mark for each entry: the newer, the higher.

    `older` names the next page. A `filtered` listing stops at `since` by itself.
    """

    findings: Sequence[Finding]
    marks: Sequence[int]
    older: str | None = None
    filtered: bool = False


class Network(Protocol):
    """`server` is set where posts' ids hold on one server only."""

    kind: str
    server: str | None = None
    posts_per_recheck: int = 100
    first_recheck: timedelta = timedelta(hours=1)

    async def resolve(self, target: Target) -> Target:
        """Check that the target can be followed, and name it as it stays when handles change."""
        await self.page(target, None, None)
        return target

    async def page(self, target: Target, since: int | None, page: str | None) -> Page:
        """The newest page, or the one named. `since` is None at a source's first poll."""

    async def linking(self, url: str) -> Sequence[Finding]:
        """Posts that may link to the address. The caller checks that they do."""

    async def replies(self, post: Post) -> Sequence[Finding]:
        """The thread under a post that `linking` has just found."""

    async def recheck(self, posts: Sequence[Post]) -> Sequence[Finding]:
        """The posts as they are now. One is `Gone` only if the network says so of that post."""
