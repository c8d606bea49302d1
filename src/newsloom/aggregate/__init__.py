"""A story's headline, summary, publishers, first reporter, heat and reaction."""

from newsloom.aggregate.digest import digest
from newsloom.aggregate.tally import Tally, unpack_tally

__all__ = ["Tally", "digest", "unpack_tally"]
