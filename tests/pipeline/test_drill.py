"""The short form of `benchmarks/drill`."""

import random
import sys
from dataclasses import replace
from datetime import date, timedelta

import pytest

from benchmarks.drill.audit import audit
from benchmarks.drill.cluster import ClusterDrill
from benchmarks.drill.deployment import deployed
from benchmarks.drill.embedded import drill_embedded
from benchmarks.drill.news import write_news
from benchmarks.drill.speed import shortfalls

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit a running process."),
    pytest.mark.xdist_group("servers"),
]

WORDINGS = ("Ship {} sinks near {}", "Crew rescued as {} sinks off {}", "{} lost in storm at {}")


@pytest.fixture(scope="module")
def news(tmp_path_factory):
    chance, headlines = random.Random(0), []
    for event in range(180):
        names = ["".join(chance.choices("bdklmnrstvaeiou", k=8)).title() for _ in range(2)]
        day = (date(2024, 1, 1) + timedelta(days=event)).isoformat()
        headlines += [
            {"id": f"{event}-{n}", "title": wording.format(*names), "story": str(event)}
            | {"published": day, "publisher": f"Post {n % 2}", "lang": "en"}
            for n, wording in enumerate(WORDINGS)
        ]
    remarks = ["What dreadful news", "So glad that they are safe"] * 15
    return write_news(headlines, remarks, tmp_path_factory.mktemp("news"))


@pytest.fixture(scope="module")
def undisturbed(news, tmp_path_factory):
    with deployed(tmp_path_factory.mktemp("undisturbed") / "desk") as desk:
        desk.timed_import(news)
        yield desk.store


@pytest.fixture(scope="module")
def reference(news, undisturbed):
    found = audit(undisturbed, news)
    assert (found.problems, found.f1 > 0.5) == ([], True)
    return found


def test_cluster_loses_nothing_whatever_is_killed(
    news, reference, mongo, mongo_url, rabbit, tmp_path
):
    with deployed(tmp_path / "desk", mongo_url, rabbit.url) as desk:
        assert ClusterDrill(desk, news, mongo, rabbit).run(short=True) == []
        assert audit(desk.store, news).against(reference) == []


def test_embedded_runner_loses_nothing_to_kills_and_a_full_disk(news, reference, tmp_path):
    with deployed(tmp_path / "desk") as desk:
        assert drill_embedded(desk, news, kills=2) == []
        assert audit(desk.store, news).against(reference) == []


def test_audit_notices_a_stale_count_and_worse_stories(news, undisturbed, reference):
    assert "Pairwise F1" in replace(reference, f1=reference.f1 - 0.03).against(reference)[0]
    undisturbed.delete_posts(list(undisturbed.item_ids("post"))[:5])
    problems = " ".join(audit(undisturbed, news).problems)
    assert "not each stored once" in problems
    assert "differ from a recount" in problems


def test_rates_below_their_aims_are_problems():
    assert [len(shortfalls(*rates)) for rates in ((0.7, 1.6), (0.69, 2), (1, 1.59))] == [0, 1, 1]
