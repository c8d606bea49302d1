"""A story's headline, publishers, first reporter, heat and reaction."""

from newsloom.aggregate.tally import Tally, unpack_tally

__all__ = ["Tally", "unpack_tally"]
