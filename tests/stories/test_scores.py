from itertools import combinations
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsloom.stories import score_stories

articles = st.lists(st.tuples(*[st.integers(0, 3)] * 3), min_size=1, max_size=20)


@settings(derandomize=True, deadline=None)
@given(articles)
def test_scores_equal_their_definitions(rows):
    true, found, days = zip(*rows, strict=True)
    scores = score_stories(true, found, days)

    pairs = [(a, b) for a, b in combinations(rows, 2) if a[2] == b[2]]
    claimed = [a[0] == b[0] for a, b in pairs if a[1] == b[1]]
    wanted = [a[1] == b[1] for a, b in pairs if a[0] == b[0]]
    assert scores.pairwise.precision == pytest.approx(mean(claimed or [1]))
    assert scores.pairwise.recall == pytest.approx(mean(wanted or [1]))
    assert scores.bcubed.precision == pytest.approx(
        mean(mean(a[0] == b[0] for b in rows if a[1:] == b[1:]) for a in rows)
    )
    assert scores.bcubed.recall == pytest.approx(
        mean(mean(a[1] == b[1] for b in rows if a[::2] == b[::2]) for a in rows)
    )


def test_f1_is_the_papers():
    # One right pair, two false and one missed: 2 / (2 + 2 + 1).
    assert score_stories("aabb", "xxxy").pairwise.f1 == pytest.approx(0.4)
