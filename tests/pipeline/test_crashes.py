from contextlib import suppress

import pytest

from newsloom.pipeline import writer
from newsloom.pipeline.aggregator import Aggregator
from newsloom.pipeline.attempts import CrashGuard
from newsloom.records import Correction
from newsloom.store import StoreError
from tests.desk import SEEN, analyse, story_of


class Death(BaseException):
    """Nothing handles it, as nothing handles a crash."""


def restart_until_done(store, *items):
    """Returns the number of deaths."""
    for deaths in range(9):
        with suppress(Death):
            analyse(store, *items)
            return deaths
    return None


def test_story_that_kills_its_worker_is_set_aside_and_no_other(store, ferry, chess, monkeypatch):
    tally = Aggregator._saved_tally

    def fatal(self, changes):
        if ferry[0].id in changes.new_articles:
            raise Death
        return tally(self, changes)

    with monkeypatch.context() as patch:
        patch.setattr(Aggregator, "_saved_tally", fatal)
        assert restart_until_done(store, *ferry, *chess) == 5
    assert [failure.id for failure in store.failures(9)] == [story_of(store, *ferry)]
    assert store.story(story_of(store, *chess))
    store.retry_failures()
    analyse(store)
    assert store.story(story_of(store, *ferry))


def test_correction_that_kills_its_worker_is_refused(store, monkeypatch):
    def fatal(*_):
        raise Death

    monkeypatch.setattr(writer, "carry_out", fatal)
    store.add_correction(Correction(action="merge", story="s", target="t", made=SEEN))
    assert restart_until_done(store) == 5
    (correction,) = store.corrections(["refused"])
    assert correction.refusal == "Its worker died 5 times over it."


@pytest.mark.parametrize("outage", [StoreError, KeyboardInterrupt])
def test_outage_is_no_death(store, outage):
    def work(_):
        raise outage

    for _ in range(9):
        with pytest.raises(outage):
            CrashGuard(store, "test").run(["s"], work, pytest.fail)
