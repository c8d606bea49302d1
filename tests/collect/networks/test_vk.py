import pytest

from newsloom.collect import add_source
from tests.desk import analyse
from tests.network_server import vk_item

FERRY = "https://news.example/ferry"


def error(code):
    echoed = [{"key": "access_token", "value": "sesame"}]
    return {"error": {"error_code": code, "error_msg": "sesame", "request_params": echoed}}


@pytest.fixture
def settings(server):
    return server.settings(vk={"token": "sesame"})


@pytest.fixture
def wall(store, server, settings, poll):
    held = [vk_item(1)]

    def get(call):
        shown, offset = [vk_item(0, is_pinned=1), *held[::-1]], int(call.query["offset"])
        return {"response": {"count": len(shown), "items": shown[offset : offset + 100]}}

    server.routes["/vk/method/wall.get"] = get
    add_source(store, "https://vk.com/harbour", settings)
    assert poll().new == 2
    return held


def test_wall_is_paged_past_its_old_pinned_post(wall, server, poll):
    wall += map(vk_item, range(2, 252))
    assert poll().new == 250
    assert not any("sesame" in str(call.query) for call in server.calls)


@pytest.mark.parametrize(("code", "rests"), [(5, False), (6, True), (29, True), (777, False)])
def test_error_inside_the_body_is_told_without_the_token(wall, server, poll, code, rests):
    server.routes["/vk/method/wall.get"] = error(code)
    outcome = poll()
    assert f"error {code}" in outcome.error
    assert ("sesame" in str(outcome.source), bool(outcome.source.rests_until)) == (False, rests)


def test_comments_reach_the_story_and_leave_when_deleted(wall, store, server, rise, follow_up):
    nested = vk_item(12, "Indeed", from_id=9, post_id=10, reply_to_comment=11)
    comment = vk_item(11, "Poor crew", from_id=8, post_id=10, thread={"items": [nested]})
    server.routes |= {
        "/vk/method/newsfeed.search": {
            "response": {"items": [vk_item(10, "Oh", FERRY, comments={"count": 2})]}
        },
        "/vk/method/wall.getComments": {"response": {"items": [comment]}},
        "/vk/method/wall.getById": {"response": {"items": []}},
    }
    story = rise()
    follow_up()
    analyse(store)
    assert store.story(story).posts == 3
    comment["thread"]["items"] = [{"id": 12, "date": 1, "deleted": True}]
    server.routes["/vk/method/newsfeed.search"] = {"response": {"items": []}}
    follow_up(hours=2)
    analyse(store)
    assert store.story(story).posts == 2


@pytest.mark.parametrize(
    ("answer", "left"),
    [(error(30), 2), ({"response": {"items": [vk_item(1, is_deleted=True)]}}, 1)],
)
def test_closed_wall_is_no_deletion(wall, server, follow_up, posts, answer, left):
    server.routes["/vk/method/wall.getById"] = answer
    follow_up(hours=2)
    assert (len(server.calls_to("getById")), len(posts())) == (1, left)
