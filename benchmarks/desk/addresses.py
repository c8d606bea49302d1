"""What is asked of the desk: for each kind of page, addresses drawn from what it holds."""

import random
import re
import sys
from datetime import timedelta

from newsloom.newsroom import Watchlists
from newsloom.store import Store
from newsloom.web.rendering import address

_ON_A_PAGE = 30
_COMMON_WORDS = ("the", "love", "new", "to the", "people", "you", "time")


def addresses(store: Store, each: int) -> dict[str, list[str]]:
    chance = random.Random(0)
    hot = store.stories("heat", 300)
    largest = max(store.all_stories(), key=lambda story: story.articles)
    print(f"Largest story: {largest.articles:,} articles, {largest.posts:,} posts", file=sys.stderr)
    entities = [entity.name for story in hot for entity in story.entities[:2]]
    publishers = list(store.publishers())[:100]
    words = [word for story in hot for word in re.findall(r"\w{3,}", story.headline)]
    (watchlist,) = Watchlists(store).all()
    pick = chance.choice

    def query() -> str:
        return pick([pick(words), f"{pick(words)} {pick(words)}", pick(_COMMON_WORDS)])

    def filtered(path: str) -> str:
        day = pick(hot).started.date()
        filters = [
            {"publisher": pick(publishers)},
            {"entity": pick(entities)},
            {"since": day, "until": day},
            {"lang": "en", "since": day},
        ]
        return address(path, q=pick([query(), ""]), **pick(filters))

    def order() -> str:
        return pick(["heat", "biggest", "newest", "divided"])

    def front_page() -> str:
        chosen, page = order(), pick([1, 1, 2])
        has_pages = store.stories(chosen, 1, _ON_A_PAGE)
        return address("/", order=chosen, page=page if has_pages else 1)

    def of_a_week() -> str:
        day = pick(hot).started.date()
        return address("/", order=pick(["biggest", order()]), since=day - timedelta(6), until=day)

    def far_into(count: int) -> int:
        return chance.randint(1, max(count // _ON_A_PAGE, 1))

    makers = {
        "front page": front_page,
        "stories of a week": of_a_week,
        "coverage": lambda: address("/coverage", view=pick(["missing", "ours"]), order=order()),
        "story": lambda: f"/stories/{pick(hot).id}",
        "largest story": lambda: address(
            f"/stories/{largest.id}",
            articles=far_into(largest.articles),
            posts=far_into(largest.posts),
        ),
        "comparison": lambda: address(f"/stories/{largest.id}/compare", other=pick(hot).id),
        "metagraph": lambda: f"/stories/{pick([largest, pick(hot)]).id}/metagraph",
        "merge target": lambda: address(f"/stories/{largest.id}/target", q=query()),
        "article": lambda: f"/articles/{store.members(pick(hot).id, 'article', 1)[0]}",
        "entity": lambda: address("/entity", name=pick(entities)),
        "search": lambda: address("/search", q=query()),
        "filtered search": lambda: filtered("/search"),
        "publishers": lambda: "/publishers",
        "watchlist preview": lambda: f"/watchlists/{watchlist.id}",
        "other pages": lambda: pick(["/alerts", "/sources", "/marked", "/corrections", "/account"]),
        "API stories": lambda: address("/api/stories", order=order()),
        "API story": lambda: f"/api/stories/{pick([largest, pick(hot)]).id}",
        "API search": lambda: filtered("/api/search"),
    }
    return {name: [make() for _ in range(each)] for name, make in makers.items()}
