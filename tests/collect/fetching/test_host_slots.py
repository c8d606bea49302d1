import asyncio

import pytest

from newsloom.collect.fetching import host_slots
from newsloom.collect.fetching.host_slots import (
    MOST_REQUESTS_PER_HOST,
    REQUESTS_PER_HOST,
    HostSlots,
)


def most_at_once(requests):
    host, running, counts = HostSlots(), set(), []

    async def request(number):
        async with host.take():
            running.add(number)
            counts.append(len(running))
            await asyncio.sleep(0)
            running.remove(number)

    async def send_all():
        await asyncio.gather(*map(request, range(requests)))

    asyncio.run(send_all())
    return max(counts)


@pytest.mark.parametrize(
    ("requests", "limit"), [(100, REQUESTS_PER_HOST), (2000, MOST_REQUESTS_PER_HOST)]
)
def test_only_a_host_of_hundreds_of_feeds_gets_more_than_a_few_requests(requests, limit):
    assert most_at_once(requests) == limit


def test_stalled_requests_do_not_hold_a_hosts_slots(monkeypatch):
    monkeypatch.setattr(host_slots, "_OVERDUE_SECONDS", 0.01)

    async def send_all():
        host, everyone = HostSlots(), asyncio.Barrier(3 * REQUESTS_PER_HOST)

        async def stall():
            async with host.take():
                return await everyone.wait()

        return await asyncio.wait_for(asyncio.gather(*(stall() for _ in range(12))), 20)

    assert len(set(asyncio.run(send_all()))) == 3 * REQUESTS_PER_HOST
