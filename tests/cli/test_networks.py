import json

import pytest

from newsloom.collect.fetching import guard
from tests.desk import article
from tests.network_server import RECENTLY, NetworkServer, hn_hit

FERRY = "https://news.example/ferry"


@pytest.fixture
def server(monkeypatch):
    with NetworkServer() as server:
        for name, section in server.sections(vk={"token": "sesame"}).items():
            for setting, value in section.items():
                monkeypatch.setenv(f"NEWSLOOM_COLLECT__{name}__{setting}".upper(), str(value))
        yield server


def test_first_source_of_a_network_says_that_it_turns_lookups_on(newsloom, server):
    server.routes["/hn/*"] = {"hits": []}
    first, second = newsloom("add", "hn:ferry"), newsloom("add", "hn:bridge")
    assert first.out == "Added “ferry” on Hacker News (https://hn.algolia.com/?q=ferry)\n"
    assert ("[collect.hackernews]" in first.err, second.err) == (True, "")
    listed = newsloom("sources").err
    assert "Hacker News: On." in listed
    assert "X: Off. They cost money." in listed


def test_collect_looks_up_what_has_just_risen_and_shows_no_key(
    newsloom, store, server, monkeypatch
):
    of_address = guard.reach_of_host

    async def reach_of_host(url):
        return "public" if url.host == "news.example" else await of_address(url)

    monkeypatch.setattr(guard, "reach_of_host", reach_of_host)
    server.routes |= {
        "/hn/search_by_date": {"hits": [hn_hit(1)]},
        "/hn/search": {"hits": [hn_hit(2, "Aground", FERRY)]},
        "/vk/*": {"error": {"error_code": 5, "request_params": ["sesame"]}},
    }
    newsloom("add", "hn:day")
    store.add([article("Ferry Aurora runs aground", url=FERRY, hours=None, first_seen=RECENTLY)])
    collected = newsloom("collect")
    assert collected.out.splitlines() == [
        "https://hn.algolia.com/?q=day: 1 new post",
        "Hacker News: 1 post on 1 rising story",
    ]
    assert "VK is unavailable for 1 story: VK answered with error 5" in collected.err
    exported = newsloom("export", "posts")
    assert exported.rows[-1]["story"]
    assert "sesame" not in collected.err + exported.out + newsloom("sources").err


def test_private_chat_is_imported_only_with_its_option(newsloom, tmp_path):
    message = {"id": 1, "type": "message", "date_unixtime": "1616432213", "text": "Hello"}
    file = tmp_path / "result.json"
    file.write_text(json.dumps({"type": "personal_chat", "id": 5, "messages": [message]}))
    assert "--private-chats" in newsloom("import", file, status=1).err
    assert newsloom("import", file, "--private-chats").out.startswith("Posts: 1 new")
