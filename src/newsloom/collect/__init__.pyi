from .errors import SourceError
from .formats.opml import write_opml
from .networks.lookups import LookupLine, NetworkLine, lookup_lines, network_lines
from .polling.forever import collect_forever
from .polling.once import collect_once, follow_up_once
from .polling.poller import PollOutcome
from .sources.adding import (
    AddedList,
    AddedSource,
    add_opml,
    add_source,
    add_starter,
)
from .sources.health import Health, health_of
from .sources.removing import remove_source

__all__ = [
    "AddedList",
    "AddedSource",
    "Health",
    "LookupLine",
    "NetworkLine",
    "PollOutcome",
    "SourceError",
    "add_opml",
    "add_source",
    "add_starter",
    "collect_forever",
    "collect_once",
    "follow_up_once",
    "health_of",
    "lookup_lines",
    "network_lines",
    "remove_source",
    "write_opml",
]
