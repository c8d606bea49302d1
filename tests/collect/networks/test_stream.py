import threading
from datetime import UTC, datetime, timedelta

import pytest

from newsloom.collect import add_source, collect_forever, remove_source
from newsloom.collect.networks import stream
from tests.feed_server import eventually
from tests.network_server import RECENTLY, reply, sky_event, sky_record, sky_uri

FERRY = "https://news.example/ferry"
PATHS = {1: "/subscribe", 2: "/xrpc/network.bsky.jetstream.subscribeEvents"}


@pytest.fixture(params=[1, 2])
def wire(request):
    return request.param


@pytest.fixture
def settings(server, wire):
    return server.settings(bluesky={"stream_url": server.url.replace("http", "ws") + PATHS[wire]})


def cursor_of(event):
    return event.get("time_us") or event["payload"]["seq"]


@pytest.fixture
def events(store, server, settings, wire, monkeypatch):
    monkeypatch.setattr(stream, "_SILENCE_SECONDS", 0.2)
    held = []

    async def replay(call, socket):
        assert (
            call.query["wantedCollections" if wire == 1 else "collections"] == "app.bsky.feed.post"
        )
        await socket.send_str("not JSON")
        for event in held:
            if cursor_of(event) >= int(call.query.get("cursor", 0)):
                await socket.send_json(event)
        await socket.receive()

    def profiles(call):
        shy = [{"val": "!no-unauthenticated"}]
        return {
            "profiles": [
                {"did": did, "handle": f"{did[8:]}.sky.example", "labels": shy * ("shy" in did)}
                for did in call.query.getall("actors")
            ]
        }

    server.routes |= {PATHS[wire]: replay, "/xrpc/app.bsky.actor.getProfiles": profiles}
    add_source(store, "jetstream:harbour bridge, lighthouse", settings)
    return held


def test_stream_keeps_what_concerns_the_desk(events, wire, rise, poll, posts):
    rise()
    answer = sky_record(3, "Indeed", reply={"parent": {"uri": sky_uri(1)}})
    events += [
        sky_event(1, sky_record(1, "Oh no", f"{FERRY}?utm_source=sky"), wire=wire),
        sky_event(2, sky_record(2, "My lunch by the harbour"), wire=wire),
        sky_event(3, answer, by="bo", wire=wire),
        sky_event(4, sky_record(4, "The bridge over the Harbour!"), wire=wire),
        sky_event(5, sky_record(5, "My lighthouse"), by="shy", wire=wire),
    ]
    assert poll().new == 3
    assert [(post.author, post.text) for post in posts()] == [
        ("ann.sky.example", "Oh no"),
        ("bo.sky.example", "Indeed"),
        ("ann.sky.example", "The bridge over the Harbour!"),
    ]


def test_restart_resumes_at_the_cursor_and_follows_changes(events, wire, server, poll, posts):
    events += [sky_event(n, sky_record(n, "A lighthouse"), wire=wire) for n in (1, 2)]
    poll()
    events += [
        sky_event(1, operation="delete", wire=wire, at=3),
        sky_event(2, sky_record(2, "A tower"), "update", wire=wire, at=4),
    ]
    assert poll().new == 0
    assert server.calls_to(PATHS[wire])[-1].query["cursor"] == str(cursor_of(events[1]))
    assert [post.text for post in posts()] == ["A tower"]


def test_events_are_read_again_if_their_authors_cannot_be(events, wire, server, poll):
    events.append(sky_event(1, sky_record(1, "A lighthouse"), wire=wire))
    path = "/xrpc/app.bsky.actor.getProfiles"
    profiles, server.routes[path] = server.routes[path], lambda _: reply({}, 503)
    assert "503" in poll().error
    server.routes[path] = profiles
    assert poll().new == 1


@pytest.mark.parametrize("at_handshake", [False, True])
def test_cursor_that_is_too_old_is_dropped_as_a_gap(events, wire, server, poll, at_handshake):
    async def too_old(_, socket):
        await socket.send_json({"$type": "error", "error": "CursorTooOld"})

    events.append(sky_event(1, sky_record(1), wire=wire))
    assert poll().source.cursor
    server.routes[PATHS[wire]] = (lambda _: reply({}, 400)) if at_handshake else too_old
    source = poll().source
    assert (source.cursor, source.error, bool(source.last_gap)) == (None, None, True)


def test_broken_connection_keeps_what_came_and_is_soon_retried(events, wire, server, poll):
    async def broken(_, socket):
        await socket.send_json(sky_event(1, sky_record(1, "A lighthouse"), wire=wire))

    server.routes[PATHS[wire]] = broken
    outcome = poll()
    assert (outcome.new, outcome.error) == (1, "Jetstream closed the connection.")
    assert outcome.source.next_poll < datetime.now(UTC) + timedelta(minutes=1)


@pytest.mark.parametrize("wire", [1])
def test_serving_desk_reads_on_over_one_connection(
    events, store, server, settings, posts, monkeypatch
):
    async def live(_, socket):
        ahead = int((datetime.now(UTC) - RECENTLY).total_seconds()) + 600
        for number in (1, 2):
            await socket.send_json(
                sky_event(number, sky_record(number, "Lighthouse"), at=ahead + number)
            )
        await socket.receive()

    monkeypatch.setattr(stream, "_BETWEEN_POLLS", timedelta(milliseconds=1))
    server.routes[PATHS[1]] = live
    stop = threading.Event()
    collector = threading.Thread(target=collect_forever, args=[store, settings, stop])
    collector.start()
    try:
        eventually(lambda: len(posts()) == 2)
    finally:
        stop.set()
        collector.join()
    assert len(server.calls_to(PATHS[1])) == 1
    assert remove_source(store, "jetstream:harbour bridge, lighthouse").kind == "jetstream"
