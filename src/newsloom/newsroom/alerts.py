"""Alerts, and the log in which they are numbered from 1."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from newsloom.records import StoryId
from newsloom.store import Shelf, Store


@dataclass(frozen=True, slots=True)
class Link:
    """An article. `url` is always an http or https address."""

    title: str
    publisher: str | None
    url: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Alert:
    """`watchlists` names those that match; it is empty if the story is only being watched."""

    number: int
    raised: datetime
    kind: Literal["match", "escalation", "swing"]
    story: StoryId
    headline: str
    publishers: int
    watchlists: tuple[str, ...]
    reasons: tuple[str, ...]
    links: tuple[Link, ...]

    @property
    def label(self) -> str:
        return {"match": "Alert", "escalation": "Escalating", "swing": "Reaction swings"}[self.kind]

    @property
    def explanation(self) -> str:
        origin = ", ".join(self.watchlists) or "a watched story"
        return f"For {origin}. {'. '.join(self.reasons)}."

    def desk_link(self, desk_url: str) -> str:
        return f"{desk_url}/stories/{self.story}"


class AlertLog:
    def __init__(self, store: Store) -> None:
        self._shelf = Shelf(store, "alerts", Alert)
        self._read = Shelf(store, "alerts_read", int)

    def latest(self, limit: int, offset: int = 0) -> list[Alert]:
        return list(self._shelf.last(limit, offset).values())

    def count(self) -> int:
        """Which is also the number of the latest."""
        return next((alert.number for alert in self.latest(1)), 0)

    def unread(self, editor: str) -> int:
        latest = self.count()
        return latest and max(latest - (self._read.get(editor) or 0), 0)

    def note_read(self, editor: str, number: int) -> None:
        """The editor has been shown the alerts up to this one."""
        self._read.update(editor, lambda before: max(before or 0, number))

    def put(self, alerts: Sequence[Alert]) -> None:
        self._shelf.put_many({f"{alert.number:012}": alert for alert in alerts})
