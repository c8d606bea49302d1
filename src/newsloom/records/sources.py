"""What is polled."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True, slots=True, kw_only=True)
class Source:
    """A feed that is polled. `error` says, for an editor, why the last poll failed.

    `url` can hold credentials: show it through `newsloom.credentials.display_url`. `public_only`
    marks a feed that a page named, not the user, so that its own host may not be a private address.
    """

    url: str
    public_only: bool = False
    title: str | None = None
    etag: str | None = None
    last_modified: str | None = None
    last_polled: datetime | None = None
    next_poll: datetime | None = None
    polls: int = 0
    failures: int = 0
    error: str | None = None
