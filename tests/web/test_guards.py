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
def test_every_answer_forbids_scripts(client, address):
    policy = client.get(address).headers["content-security-policy"]
    assert policy.startswith("default-src 'none';")
    assert "script-src" not in policy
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
        other.execute("DROP TABLE pending")
        response = TestClient(create_app(store), base_url="http://localhost").get(address)
    assert response.status_code == 503
    assert "cannot be used" in response.text
