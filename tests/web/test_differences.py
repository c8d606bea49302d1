import random
from collections import Counter

import pytest

from newsloom.records import Reaction
from newsloom.web.differences import Difference, differences


def test_small_shares_of_large_samples_can_differ_although_their_intervals_overlap():
    groups = [("a", Reaction(positive=4, neutral=318)), ("b", Reaction(positive=18, neutral=283))]
    assert differences(groups) == [Difference("positive", "b", "a")]


@pytest.mark.parametrize(("groups", "size"), [(2, 12), (2, 200), (8, 40)])
def test_groups_that_are_alike_are_seldom_said_to_differ(groups, size):
    chance = random.Random(0)

    def group():
        tones = chance.choices(["positive", "neutral", "negative"], [1, 2, 2], k=size)
        return "", Reaction(**Counter(tones))

    alarms = sum(bool(differences([group() for _ in range(groups)])) for _ in range(300))
    assert alarms / 300 <= 0.05
