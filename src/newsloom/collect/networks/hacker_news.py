"""Hacker News: Algolia's search to find items, and the official API to recheck them."""

from collections.abc import Sequence

from newsloom.collect.formats.posts.findings import Finding, seconds_of
from newsloom.collect.formats.posts.hacker_news import read
from newsloom.collect.formats.posts.json_values import Json
from newsloom.collect.networks.protocol import Network, Page
from newsloom.collect.networks.service import Services
from newsloom.records import Post
from newsloom.records.sources import Target
from newsloom.settings.networks import HackerNewsSettings

_PAGE = 100


class HackerNews(Network):
    kind = "hackernews"
    posts_per_recheck = 20

    def __init__(self, services: Services, settings: HackerNewsSettings) -> None:
        self._official = services.at(settings.url)
        self._search = services.at(settings.search_url)

    async def page(self, target: Target, since: int | None, page: str | None) -> Page:
        # A query gives 1,000 hits at most, so each page is a query for an earlier time.
        before = page and f"created_at_i<={page}"
        query = {**_query(target), "numericFilters": before, "hitsPerPage": _PAGE}
        answer = await self._search.get("/search_by_date", query)
        marks = [seconds_of(hit["created_at_i"]) for hit in answer["hits"]]
        older = None
        if marks and answer.get("nbPages", 1) > 1:
            older = str(marks[-1] - (marks[-1] == marks[0]))
        return Page([*read(answer)], marks, older, filtered=target.type == "front page")

    async def linking(self, url: str) -> Sequence[Finding]:
        query = {"query": url, "restrictSearchableAttributes": "url", "tags": "story"}
        return [*read(await self._search.get("/search", query))]

    async def replies(self, post: Post) -> Sequence[Finding]:
        return [*read(await self._search.get(f"/items/{post.external_id}"))]

    async def recheck(self, posts: Sequence[Post]) -> Sequence[Finding]:
        items = [await self._official.get(f"/item/{post.external_id}.json") for post in posts]
        # `null` is also the answer for an item that has not reached the API yet.
        return [found for item in items if item for found in read(item)]


def _query(target: Target) -> Json:
    match target.type:
        case "front page":
            return {"tags": "front_page"}
        case "account":
            return {"tags": f"author_{target.name}"}
        case "site":
            return {"tags": "story", "query": target.name, "restrictSearchableAttributes": "url"}
        case "list":
            return {"tags": "story"}
        case _:
            return {"tags": "(story,comment)", "query": target.name}
