"""On which networks discussion is looked up, and what the last lookup of each story gave."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from newsloom.collect.durations import span_in_words
from newsloom.collect.networks.names import NETWORK_NAMES, STREAM
from newsloom.collect.networks.spending import Spending
from newsloom.records import Source, StoryId
from newsloom.settings import CollectSettings
from newsloom.store import Shelf, Store


@dataclass(frozen=True, slots=True, kw_only=True)
class Lookup:
    """`at` is None until one has ended. `problem` is why it gave no answer, or only a part."""

    due: datetime
    rounds: int = 0
    at: datetime | None = None
    found: int = 0
    problem: str | None = None

    @property
    def is_unavailable(self) -> bool:
        return bool(self.problem) and not self.found


@dataclass(frozen=True, slots=True)
class LookupLine:
    network: str
    state: Literal["found", "unavailable", "not looked up", "not set up"]
    line: str


@dataclass(frozen=True, slots=True)
class NetworkLine:
    kind: str
    is_on: bool
    line: str


def lookups(store: Store) -> Shelf[dict[str, Lookup]]:
    """By story id, and then by the network's kind."""
    return Shelf(store, "lookups", dict[str, Lookup])


def mastodon_server(settings: CollectSettings, sources: Sequence[Source]) -> str | None:
    servers = (source.target.server for source in sources if source.target)
    return settings.mastodon.url or next(filter(None, servers), None)


def why_off(kind: str, settings: CollectSettings, sources: Sequence[Source]) -> str | None:
    """What would turn the network's lookups on, or None if they are.

    A lookup tells the network what the desk reads, so it takes the user's own doing.
    """
    section, wanted = f"[collect.{kind}]", getattr(settings, kind).lookups
    has_key = {
        "mastodon": settings.mastodon.token,
        "bluesky": settings.bluesky.app_password,
        "reddit": settings.reddit.client_id and settings.reddit.client_secret,
        "x": settings.x.token,
        "vk": settings.vk.token,
    }.get(kind)
    if kind == "x" and not (wanted and has_key):
        return f"They cost money. Set `token` and `lookups = true` under {section}."
    if wanted is False:
        return f"`lookups` is false under {section}."
    if not settings.rising_stories:
        return "`rising_stories` is 0 under [collect]."
    if kind in ("reddit", "vk"):
        keys = "`client_id` and `client_secret`" if kind == "reddit" else "`token`"
        return None if has_key else f"Set {keys} under {section}."
    kinds = {"bluesky" if source.kind == STREAM else source.kind for source in sources}
    has_host = kind != "mastodon" or mastodon_server(settings, sources)
    if has_host and (wanted or has_key or kind in kinds):
        return None
    needed = "`lookups = true`" if has_host else "`url` and `lookups = true`"
    return f"Add a source there, or set {needed} under {section}."


def network_lines(store: Store, settings: CollectSettings, now: datetime) -> dict[str, NetworkLine]:
    """For each network by its name: whether it is looked up, and what X has cost."""
    sources, lines = store.sources(), {}
    for kind, name in NETWORK_NAMES.items():
        off = why_off(kind, settings, sources)
        line = f"Off. {off}" if off else "On."
        if kind == "x" and settings.x.token:
            line += f" {Spending(store, settings.x).line(now.date())}"
        lines[name] = NetworkLine(kind, not off, line)
    return lines


def lookup_lines(
    store: Store, settings: CollectSettings, story: StoryId, now: datetime
) -> list[LookupLine]:
    """For each network, what is known of the story's discussion there, in words for an editor."""
    sources, last = store.sources(), lookups(store).get(store.resolve(story) or story) or {}
    return [
        _line(name, last.get(kind), why_off(kind, settings, sources), now)
        for kind, name in NETWORK_NAMES.items()
    ]


def _line(network: str, lookup: Lookup | None, off: str | None, now: datetime) -> LookupLine:
    if lookup is None or lookup.at is None:
        if off:
            return LookupLine(network, "not set up", f"Lookups are off. {off}")
        return LookupLine(network, "not looked up", "Not looked up. Only rising stories are.")
    when = f"{span_in_words(now - lookup.at)} ago"
    if lookup.is_unavailable:
        return LookupLine(network, "unavailable", f"Unavailable {when}. {lookup.problem}")
    posts = f"{lookup.found:,} post{'s' * (lookup.found != 1)}" if lookup.found else "no posts"
    missing = f" There may be more: {lookup.problem}" if lookup.problem else ""
    return LookupLine(network, "found", f"Found {posts} {when}.{missing}")
