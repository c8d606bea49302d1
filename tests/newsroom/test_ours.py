from datetime import UTC, datetime, timedelta

import pytest

from newsloom.newsroom import OurPublishers, PublishersError, Standing, standing
from newsloom.records import Moment

DAY = Moment(datetime(2024, 5, 6, tzinfo=UTC), "day")


def at(hour, minute=0):
    return Moment(datetime(2024, 5, 6, hour, minute, tzinfo=UTC), "minute")


@pytest.mark.parametrize(
    ("dates", "expected"),
    [
        ({"a": at(1)}, Standing("missing")),
        ({"us": at(1)}, Standing("alone")),
        ({"us": at(1), "a": at(3), "b": at(2)}, Standing("first", timedelta(minutes=59), ("b",))),
        ({"us": at(1, 31), "a": at(1)}, Standing("late", timedelta(minutes=30), ("a",))),
        ({"us": at(1, 1), "a": at(1)}, Standing("late", None, ("a",))),
        ({"us": at(1), "a": at(1)}, Standing("tied", None, ("a",))),
        ({"us": DAY, "a": at(8)}, Standing("tied", None, ("a",))),
        ({"us": None, "a": at(1)}, Standing("unknown")),
        ({"us": at(1), "a": None, "b": at(5)}, Standing("first")),
        ({"us": None, "a": None}, Standing("unknown")),
    ],
)
def test_standing_claims_only_what_the_dates_show(news, dates, expected):
    for publisher, published in dates.items():
        story = news.report("ferry", [publisher], published=published)
    assert standing(story, ["US"]) == expected


def test_each_publisher_is_ours_once_in_any_letter_case(store):
    ours = OurPublishers(store)
    ours.set([" us ", "us", ""])
    ours.mark("Them", ours=True)
    assert ours.names() == ("Them", "us")
    ours.mark("US", ours=False)
    assert ours.names() == ("Them",)


def test_too_many_publishers_are_refused(store):
    with pytest.raises(PublishersError, match="at most 100"):
        OurPublishers(store).set(map(str, range(101)))
