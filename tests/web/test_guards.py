import sqlite3
from contextlib import closing

import pytest
from fastapi.testclient import TestClient

from newsloom.store.sqlite import SqliteStore
from newsloom.web import create_app
from tests.web.stock import add_story, article, post


@pytest.mark.parametrize("host", ["localhost", "127.0.0.1:8000", "[::1]:8000"])
def test_loopback_names_are_served(client, host):
    assert client.get("/", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize("host", ["rebound.example", "localhost.rebound.example:8000", ""])
@pytest.mark.parametrize("address", ["/", "/api/stories"])
def test_any_other_host_is_refused(client, host, address):
    assert client.get(address, headers={"Host": host}).status_code == 400


@pytest.mark.parametrize("address", ["/", "/nowhere", "/api/stories", "/static/icon.svg"])
def test_every_answer_allows_only_the_desks_own_scripts(client, address):
    policy = client.get(address).headers["content-security-policy"]
    assert policy.startswith("default-src 'none';")
    assert "script-src 'self';" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize("address", ["/docs", "/redoc"])
def test_there_is_no_page_that_needs_a_cdn(client, address):
    assert client.get(address).status_code == 404


@pytest.mark.parametrize(
    ("url", "is_link"),
    [
        ("https://herald.example/a?b=1&c=2", True),
        ("HTTP://herald.example", True),
        ("javascript:alert(1)//https://herald.example/", False),
        ("data:text/html,hello", False),
        ("//herald.example/a", False),
        ("https://other.example\\@herald.example/", False),
        ("https://[broken/", False),
    ],
)
def test_only_web_addresses_become_links(store, read, url, is_link):
    add_story(store, "s", [article("a", url=url)], [post("p", url=url)])
    outside = read("/stories/s").root.xpath("//a[@class='outside']/@href")
    assert outside == ([url, url] if is_link else [])


@pytest.mark.parametrize("number", ["0", "-1", "two", "9" * 30])
@pytest.mark.parametrize(
    "address",
    ["/?page=", "/stories/s?posts=", "/search?articles=", "/api/stories?size=", "/?order="],
)
def test_parameter_out_of_range_is_refused_by_name(store, client, address, number):
    add_story(store, "s")
    response = client.get(address + number)
    assert response.status_code == 400
    assert f"{address.split('?')[1][:-1]}: Input should be" in response.text


@pytest.mark.parametrize("address", ["/?page=2", "/stories/s?articles=2", "/api/stories?page=2"])
def test_page_past_the_end_is_not_found(store, client, address):
    add_story(store, "s")
    response = client.get(address)
    assert response.status_code == 404
    assert "The list ends before page 2." in response.text


def test_overlong_search_is_refused(read):
    assert "at most 200 characters" in read("/search?q=" + "a" * 201, 400).text


@pytest.mark.parametrize("address", ["/", "/health"])
def test_damaged_database_is_reported_as_unavailable(tmp_path, address):
    path = tmp_path / "damaged.db"
    with closing(SqliteStore(path)) as store, closing(sqlite3.connect(path)) as other:
        other.execute("DROP TABLE depths")
        response = TestClient(create_app(store), base_url="http://localhost").get(address)
    assert response.status_code == 503
    assert "cannot be used" in response.text


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Origin": "http://localhost:8000"}, 200),
        ({"Sec-Fetch-Site": "same-origin", "Origin": "http://localhost:8000"}, 200),
        ({"Origin": "http://localhost:9000"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Origin": "https://other.example"}, 403),
    ],
)
def test_only_the_desks_own_pages_and_programs_may_change_anything(store, client, headers, status):
    add_story(store, "s")
    response = client.post("/stories/s/marks", data={"action": "watch"}, headers=headers)
    assert response.status_code == status
    assert client.get("/api/stories/s").json()["marks"]["watched"] == (status == 200)


def test_desk_with_no_login_refuses_what_a_proxy_passes_on(client):
    response = client.get("/api/stories", headers={"X-Forwarded-For": "192.0.2.1"})
    assert response.status_code == 403
    assert "desk.url" in response.text


@pytest.mark.parametrize(
    "back", ["//other.example", "/\\other.example", "https://other.example", "/\t/a"]
)
def test_form_leads_back_only_to_the_desk(store, client, back):
    add_story(store, "s")
    form = {"action": "watch", "back": back}
    response = client.post("/stories/s/marks", data=form, follow_redirects=False)
    assert response.headers["location"] == "/"


def test_large_body_is_refused_whether_or_not_it_states_its_length(client):
    body, kind = b" " * 1_000_001, {"Content-Type": "application/json"}
    stated = client.post("/api/watchlists", content=body, headers=kind)
    assert (stated.status_code, "limit of 1 MB" in stated.text) == (413, True)
    assert client.post("/api/watchlists", content=iter([body]), headers=kind).status_code == 413


@pytest.mark.parametrize(
    ("address", "body"),
    [
        ("/api/watchlists", "[" * 100_000),
        ("/api/watchlists", '{"name": "a", "words": ["\\ud800"]}'),
        ("/api/watchlists", "[]"),
        ("/api/corrections", '{"action": "split", "items": ["\\ud800"]}'),
        ("/api/sources", '{"url": "\\ud800"}'),
    ],
    ids=range(5),
)
def test_malformed_json_is_refused(client, address, body):
    response = client.post(address, content=body, headers={"Content-Type": "application/json"})
    assert response.status_code == 400
