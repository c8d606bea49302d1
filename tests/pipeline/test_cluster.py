import asyncio
from functools import partial

import aio_pika
import pytest

from newsloom.operations.jobs import running
from newsloom.pipeline.cluster import dispatcher
from newsloom.pipeline.cluster.batches import unpack_batch
from newsloom.pipeline.cluster.broker import Broker, BrokerError, broker_url
from newsloom.pipeline.cluster.dispatcher import Dispatcher
from newsloom.pipeline.cluster.runner import ClusterRunner
from newsloom.pipeline.cluster.waiting import hindrance, wait_for_workers
from newsloom.settings import Settings
from newsloom.stories.sketch import Sketcher
from tests.desk import article, grouped, groups, post, stored, story_of
from tests.feed_server import eventually
from tests.news import FERRY_COMMENT

BACKLOG, FRESH = "sketch.articles.backlog", "sketch.articles.fresh"


@pytest.fixture
def broker(rabbit, store):
    return Broker(broker_url(rabbit.url), store)


def worker(broker, stages=("sketch", "phrases", "sentiment")):
    runner = ClusterRunner(broker, Settings())
    return running([partial(runner.consume, stages), runner.weave, runner.dispatch])


def wait(broker):
    eventually(lambda: not broker.store.pending(), 120)
    wait_for_workers(broker, print, pytest.fail)


def tamper(broker, queue, action):
    async def act():
        async with await aio_pika.connect(broker.url) as connection:
            channel = await connection.channel()
            await action(await channel.get_queue(f"newsloom.{broker.store.identity()}.{queue}"))

    asyncio.run(act())


def test_bad_item_and_bad_message_hold_nothing_up(broker, store, monkeypatch, ferry, chess):
    bad, sketch, comment = ferry[2], Sketcher.sketch, post(FERRY_COMMENT)

    def choke(self, items):
        if any(item.id == bad.id for item in items):
            raise ValueError("too odd")
        return sketch(self, items)

    monkeypatch.setattr(Sketcher, "sketch", choke)
    with broker.connect() as link:
        link.depth(FRESH)
        link.send(FRESH, b"\xff not a batch")
    store.add([comment, *ferry, *chess], backlog=True)
    with worker(broker):
        wait(broker)
    assert [failure.id for failure in store.failures(9)] == [bad.id]
    assert groups(store) == grouped([*ferry[:2], ferry[3]], chess)
    assert story_of(store, comment, ferry[0])
    assert stored(store, comment).sentiment
    with broker.connect() as link:
        assert link.depth(FRESH) == link.depth(BACKLOG) == (0, 0)


def test_long_queue_gets_no_repeats_and_a_purged_one_its_earliest_again(broker, store, monkeypatch):
    archive = [article("Old news", hours=hours) for hours in range(500)]
    store.add(archive, backlog=True)
    monkeypatch.setattr(dispatcher, "_SECONDS_UNTIL_OVERDUE", 0)
    with broker.connect() as link:
        dispatch = Dispatcher(store, link).step
        assert [dispatch() for _ in range(4)] == [True, False, False, False]
        tamper(broker, BACKLOG, lambda queue: queue.purge())
        assert [dispatch(), dispatch()] == [True, False]
        link.listen([BACKLOG])
        (delivery,) = link.receive(60)
    assert list(unpack_batch(delivery.message.body)) == [item.id for item in archive[:192]]


def test_two_desks_on_one_broker_do_not_mix(broker, store, other_store, ferry):
    store.add(ferry)
    with broker.connect() as ours, Broker(broker.url, other_store).connect() as theirs:
        Dispatcher(store, ours).step()
        assert (ours.depth(FRESH).ready, theirs.depth(FRESH).ready) == (1, 0)


def test_worker_listens_again_to_a_queue_that_was_deleted(broker, store, ferry):
    with worker(broker), broker.connect() as link:
        eventually(lambda: link.depth(FRESH).workers)
        tamper(broker, FRESH, lambda queue: queue.delete(if_unused=False, if_empty=False))
        store.add(ferry)
        wait(broker)
    assert groups(store) == grouped(ferry)


def test_missing_workers_are_named(broker, store, ferry):
    store.add(ferry)
    assert hindrance(broker).startswith("No worker is there for sketch or stories.")
    with worker(broker, ["sketch"]):
        eventually(lambda: "there for phrases." in (hindrance(broker) or ""), 120)


def test_wrong_password_is_named_and_not_shown(broker, store):
    with pytest.raises(BrokerError, match="refuses this user or password") as refusal:  # noqa: SIM117
        with Broker(broker.url.with_password("hunter2"), store).connect():
            pass
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    "url", ["http://ida:hunter2@127.0.0.1", "amqp://ida:hunter2/x@127.0.0.1", "amqp://ida:hunter2"]
)
def test_url_that_cannot_be_read_is_refused_and_not_shown(url):
    with pytest.raises(BrokerError, match="Write it as") as refusal:
        broker_url(url)
    assert "hunter2" not in str(refusal.value)
