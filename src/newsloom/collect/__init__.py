"""Collection: adding sources, polling them, and turning their entries into articles."""

from newsloom.collect.adding import AddedList, AddedSource, add_opml, add_source, add_starter
from newsloom.collect.errors import SourceError
from newsloom.collect.formats.opml import write_opml
from newsloom.collect.health import Health, health_of
from newsloom.collect.loop import collect_forever, collect_once
from newsloom.collect.poll import PollOutcome
from newsloom.collect.removing import remove_source

__all__ = [
    "AddedList",
    "AddedSource",
    "Health",
    "PollOutcome",
    "SourceError",
    "add_opml",
    "add_source",
    "add_starter",
    "collect_forever",
    "collect_once",
    "health_of",
    "remove_source",
    "write_opml",
]
