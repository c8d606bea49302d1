import os
import socket
import subprocess
import sys
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from newsloom.pipeline.lease import Tenure
from newsloom.store import Decisions, Lease, LeaseLostError
from tests.feed_server import eventually

SHORT = timedelta(milliseconds=100)


@pytest.fixture
def tenure(store):
    made = []
    yield lambda *lease_time: made.append(Tenure(store, "stories", *lease_time)) or made[-1]
    for each in made:
        each.release()


def hand_to(store, holder, hours):
    held = store.lease("stories")
    expires = datetime.now(UTC) + timedelta(hours=hours)
    return store.swap_lease("stories", held, Lease(holder, held.token + 1 if held else 1, expires))


def test_second_writer_waits_until_the_first_lets_go(tenure):
    first, second = tenure(), tenure()
    assert [first.acquire(), second.acquire(), first.acquire()] == [1, None, 1]
    first.release()
    assert [second.acquire(), first.acquire()] == [2, None]


def test_lease_can_be_seized_and_its_holder_gets_it_back_afterwards(store, tenure):
    writer, backup = tenure(SHORT), tenure()
    token = writer.acquire()
    backup.seize()
    with pytest.raises(LeaseLostError):
        store.decide(token, Decisions())
    eventually(lambda: writer.acquire() is None)
    backup.release()
    assert writer.acquire() == token + 2


def test_lease_is_renewed_while_its_holder_is_busy(store, tenure):
    tenure(SHORT).acquire()
    taken = store.lease("stories")
    eventually(lambda: store.lease("stories").expires > taken.expires + 2 * SHORT)
    assert store.lease("stories").token == taken.token


def test_lease_that_ran_out_is_taken_over_and_the_old_token_refused(store, tenure):
    stalled = tenure()
    old_token = stalled.acquire()
    store.swap_lease(
        "stories",
        store.lease("stories"),
        replace(store.lease("stories"), expires=datetime.now(UTC) - SHORT),
    )
    new_token = tenure().acquire()
    store.decide(new_token, Decisions())
    with pytest.raises(LeaseLostError):
        store.decide(old_token, Decisions())
    taken = store.lease("stories")
    stalled.release()
    assert store.lease("stories") == taken


def test_holder_notices_that_it_was_replaced(store, tenure):
    replaced = tenure(SHORT)
    replaced.acquire()
    eventually(lambda: hand_to(store, "elsewhere 1", hours=1))
    eventually(lambda: replaced.acquire() is None)
    assert store.lease("stories").holder == "elsewhere 1"


def test_dead_holder_is_not_waited_for(store, tenure):
    with subprocess.Popen([sys.executable, "-c", ""]) as dead:
        pass
    hand_to(store, f"{socket.gethostname()} {dead.pid}", hours=1)
    assert tenure().acquire() == 2


def test_dead_holder_is_not_waited_for_even_before_its_parent_has_noticed(store, tenure):
    with subprocess.Popen([sys.executable, "-c", ""]) as dead:
        hand_to(store, f"{socket.gethostname()} {dead.pid}", hours=1)
        successor = tenure()
        eventually(successor.acquire, 10)
    assert store.lease("stories").holder.endswith(f" {os.getpid()}")


def test_holder_on_another_machine_is_waited_for(store, tenure):
    hand_to(store, "elsewhere 99999999", hours=1)
    assert tenure().acquire() is None
