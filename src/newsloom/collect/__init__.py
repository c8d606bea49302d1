"""Collection: adding sources, polling them, and turning their entries into articles and posts."""

from newsloom.collect.adding import AddedList, AddedSource, add_opml, add_source, add_starter
from newsloom.collect.errors import SourceError
from newsloom.collect.formats.opml import write_opml
from newsloom.collect.health import Health, health_of
from newsloom.collect.loop import collect_forever, collect_once, follow_up_once
from newsloom.collect.networks.lookups import LookupLine, NetworkLine, lookup_lines, network_lines
from newsloom.collect.poll import PollOutcome
from newsloom.collect.removing import remove_source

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
