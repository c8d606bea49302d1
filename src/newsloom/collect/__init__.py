"""Collection: adding sources, polling them, and turning their entries into articles."""

from newsloom.collect.adding import AddedSource, add_source
from newsloom.collect.errors import SourceError
from newsloom.collect.loop import collect_forever, collect_once
from newsloom.collect.poll import PollOutcome

__all__ = [
    "AddedSource",
    "PollOutcome",
    "SourceError",
    "add_source",
    "collect_forever",
    "collect_once",
]
