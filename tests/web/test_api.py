import csv
import io
import json
import re
from functools import partial
from pathlib import Path

import pytest

from newsloom.export import STORY_COLUMNS, article_row, post_row, story_row
from newsloom.records import Entity, Relation
from tests.web.stock import add_story, article, decide, post


def exported(row, records):
    return json.loads(json.dumps([row(record) for record in records]))


def as_exported(row):
    return {column: row[column] for column in STORY_COLUMNS}


def all_pages(client, page):
    rows = page["items"]
    while page["next"]:
        page = client.get(page["next"]).json()
        rows += page["items"]
    return rows


def test_stories_are_the_exported_rows_page_by_page(store, client):
    stories = [add_story(store, str(number), heat=-number) for number in range(5)]
    first = client.get("/api/stories?size=2").json()
    assert len(first["items"]) == 2
    assert exported(as_exported, all_pages(client, first)) == exported(
        partial(story_row, store), stories
    )


def test_story_leads_to_all_its_articles_posts_and_related_stories(store, client):
    articles = [article(f"a{number}", number) for number in range(101)]
    story = add_story(store, "s", articles, [post(f"p{number}", number) for number in range(51)])
    add_story(store, "other")
    decide(store, relations=[Relation("s", "other", 0.5)])

    answer = client.get("/api/stories/s").json()

    stored_articles = store.articles(store.members("s", "article"))
    stored_posts = store.posts(store.members("s", "post"))
    assert all_pages(client, answer.pop("article_page")) == exported(article_row, stored_articles)
    assert all_pages(client, answer.pop("post_page")) == exported(post_row, stored_posts)
    assert answer.pop("related") == [{"id": "other", "headline": "Story other", "likeness": 0.5}]
    assert [as_exported(answer)] == exported(partial(story_row, store), [story])


def test_search_pages_articles_and_posts_apart(store, client):
    store.add([article("a", text="bridge"), article("b", text="bridge"), post("p", text="bridge")])
    first = client.get("/api/search?q=bridge&size=1").json()
    second = client.get(first["articles"]["next"]).json()
    assert [page["articles"]["items"][0]["id"] for page in (first, second)] == ["b", "a"]
    assert [row["id"] for row in second["posts"]["items"]] == ["p"]


def test_refusal_is_json_with_a_sentence(client):
    response = client.get("/api/stories/none")
    assert response.status_code == 404
    assert response.json() == {"detail": "This desk has no story with that id."}


def test_health_counts_what_waits(store, client):
    store.add([article("a")])
    assert client.get("/health").json() == {"status": "ok", "pending": 1}


@pytest.mark.parametrize(
    ("address", "column"),
    [
        ("/api/stories.csv", "headline"),
        ("/api/stories/s/articles.csv", "title"),
        ("/api/stories/s/posts.csv", "text"),
        ("/api/search/articles.csv?q=sum", "title"),
        ("/api/search/posts.csv?q=sum", "text"),
    ],
)
def test_download_holds_no_formula(store, client, address, column):
    formula = "=SUM(A1:A9)"
    add_story(
        store, "s", [article("a", title=formula)], [post("p", text=formula)], headline=formula
    )
    store.add([article("elsewhere"), post("unlinked")])
    response = client.get(address)
    (row,) = csv.DictReader(io.StringIO(response.content.decode("utf-8-sig")))
    assert row[column] == f"'{formula}"
    assert response.headers["content-disposition"].startswith("attachment")


def test_list_of_stories_is_downloaded_as_plain_cells_with_links(store, client):
    add_story(store, "s", entities=(Entity("Ann", "PER", 1), Entity("Oslo", "LOC", 1)))
    client.post("/api/stories/s/marks", json={"action": "claim"})
    table = client.get("/api/stories.csv").text
    assert "Ann; Oslo,,the desk,http://localhost:8000/stories/s" in table
    assert "{" not in table


def test_manual_lists_every_endpoint(client):
    manual = (Path(__file__).parents[2] / "docs" / "api.md").read_text("utf-8")
    endpoints = [
        f"`{method.upper()} {re.sub(r'{[a-z]+_id}', '{id}', path)}`"
        for path, methods in client.get("/openapi.json").json()["paths"].items()
        for method in methods
    ]
    assert "`GET /api/stories`" in endpoints
    assert [endpoint for endpoint in endpoints if endpoint not in manual] == []
