from contextlib import suppress

import pytest

from newsloom.pipeline.attempts import Attempts
from newsloom.store import StoreError, Update
from tests.desk import article


class Death(BaseException):
    """Nothing handles it, as nothing handles a crash."""


@pytest.fixture
def batch(store):
    items = [article("Report", hours=hours) for hours in range(8)]
    store.add(items)
    return [item.id for item in items]


def run(store, batch, trouble):
    """Returns the batches that were done."""
    done = []

    def work(ids):
        trouble(ids)
        store.advance("sketch", [Update(id, {}, None) for id in ids])
        done.append(ids)

    with suppress(Death, StoreError, KeyboardInterrupt):
        Attempts(store, "article", "sketch", work).run(batch)
    return done


def raising(error, over):
    def trouble(ids):
        if set(over) & set(ids):
            raise error

    return trouble


def test_item_that_kills_its_worker_is_set_aside_after_five_deaths(store, batch):
    runs = [run(store, batch, raising(Death, batch[3:4])) for _ in range(6)]
    assert sorted(id for done in runs for ids in done for id in ids) == sorted(
        {*batch} - {batch[3]}
    )
    (failure,) = store.failures(9)
    assert (failure.id, failure.error) == (batch[3], "Its worker died 5 times over it.")
    store.retry_failures()
    assert run(store, batch, raising(Death, [])) == [batch[3:4]]


def test_deaths_with_another_cause_are_not_blamed_on_the_first_in_line(store, batch):
    for _ in range(2 + 2 * len(batch)):
        run(store, batch, raising(Death, batch))
    run(store, batch, raising(Death, []))
    assert (store.counts().pending, store.counts().failed) == (0, 0)


@pytest.mark.parametrize("outage", [StoreError, KeyboardInterrupt])
def test_outage_counts_against_no_item(store, batch, outage):
    for _ in range(10):
        run(store, batch, raising(outage, batch))
    assert run(store, batch, raising(outage, [])) == [batch]


@pytest.mark.parametrize(("errors", "failed"), [(2, 0), (3, 1)])
def test_item_that_raises_is_tried_three_times(store, batch, errors, failed):
    divisors = iter([0] * errors + [1])
    run(store, batch[:1], lambda ids: 1 / next(divisors))
    assert (store.counts().pending, store.counts().failed) == (7, failed)


def test_batch_that_is_delivered_twice_is_worked_once(store, batch):
    assert [run(store, batch, raising(Death, [])) for _ in range(2)] == [[batch], []]
