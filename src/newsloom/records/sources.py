"""What is polled."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal


@dataclass(frozen=True, slots=True)
class Target:
    """What a source follows on a social network. Only Mastodon has more than one `server`."""

    type: Literal["account", "tag", "search", "list", "community", "site", "front page", "stream"]
    name: str = ""
    server: str | None = None


@dataclass(frozen=True, slots=True)
class Cursor:
    """How far a network's listing has been read, in marks that rise from old posts to new.

    Everything up to `since` is stored. While a long run of newer posts is being read backwards,
    `newest` is the mark at which the run began and `page` names the page to go on with. For a live
    stream, `page` is the stream that the mark belongs to.
    """

    since: int
    newest: int | None = None
    page: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Source:
    """Something that is polled. `kind` is `feed` or `sitemap`, or the network that has `target`.

    `url` can hold credentials: show it through `newsloom.credentials.display_url`. `public_only`
    marks a feed that a page named, not the user, so that its own host may not be a private address.

    `pace` multiplies the interval of the settings. `polls` counts those that succeeded, `failures`
    those in a row that did not, and `error` says why, for an editor. `rests_until` is how long the
    server asked to be left alone. `last_gap` is when items may have scrolled off unseen.
    """

    url: str
    kind: str = "feed"
    public_only: bool = False
    title: str | None = None
    folder: str | None = None
    target: Target | None = None
    cursor: Cursor | None = None
    etag: str | None = None
    last_modified: str | None = None
    pace: float = 1.0
    last_polled: datetime | None = None
    next_poll: datetime | None = None
    rests_until: datetime | None = None
    last_success: datetime | None = None
    last_new: datetime | None = None
    last_gap: datetime | None = None
    polls: int = 0
    failures: int = 0
    error: str | None = None
