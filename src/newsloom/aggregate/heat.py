"""Heat: attention that halves with time.

It is kept as a logarithm at a fixed epoch. All stories cool at the same rate, so their order
holds at any later time, and the hottest of an old archive are its newest.
"""

from datetime import datetime, timedelta
from math import log2

import msgspec

REPORT_WEIGHT = 1.0
# A wire copy, or a publisher's further article.
REPEAT_WEIGHT = 0.25
AUTHOR_WEIGHT = 0.1
_HALF_LIFE = timedelta(hours=12).total_seconds()


class Heat(msgspec.Struct, array_like=True):
    level: float | None = None

    def add(self, time: datetime, weight: float) -> None:
        level = time.timestamp() / _HALF_LIFE + log2(weight)
        if self.level is not None:
            level = max(level, self.level) + log2(1 + 2 ** -abs(level - self.level))
        self.level = level
