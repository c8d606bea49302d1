from datetime import UTC, datetime, timedelta

import pytest

from newsloom.collect import health_of
from newsloom.records import Source

NOW = datetime(2026, 5, 1, 12, tzinfo=UTC)
POLLED = {"last_polled": -5, "next_poll": 5}


@pytest.mark.parametrize(
    ("minutes", "error", "state", "words"),
    [
        ({}, None, "new", "Not checked yet."),
        (
            POLLED | {"last_new": -60},
            None,
            "working",
            "5 minutes ago; the last new item came 1 hour",
        ),
        (POLLED | {"last_new": -5, "last_gap": -5}, None, "working", "may have been missed"),
        (POLLED | {"last_new": -7200}, None, "quiet", "nothing new for 5 days"),
        (POLLED, None, "quiet", "no items yet"),
        ({"last_polled": -130, "next_poll": -120}, None, "overdue", "Last checked 2 hours ago"),
        (POLLED, "Gone.", "failing", "Has not worked yet. Gone. Next try in 5 minutes."),
        (POLLED | {"last_success": -2880}, "Gone.", "failing", "Last worked 2 days ago. Gone."),
        (POLLED | {"rests_until": 5}, "Busy.", "resting", "asked for a pause"),
    ],
)
def test_line_says_what_is_going_on(minutes, error, state, words):
    times = {name: NOW + timedelta(minutes=number) for name, number in minutes.items()}
    health = health_of(Source(url="u", error=error, **times), NOW)
    assert health.state == state
    assert words in health.line
