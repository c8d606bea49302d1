"""The cluster's rate, and the most that its one story writer can do."""

import math
import time
from collections.abc import Sequence

from benchmarks.drill.deployment import Deployment
from benchmarks.drill.news import News
from newsloom.phrases import PhraseReader
from newsloom.pipeline.lease import Tenure
from newsloom.pipeline.story_duty import StoryDuty
from newsloom.records import Article
from newsloom.settings import Settings
from newsloom.store import Store, Update
from newsloom.stories.workshop import Workshop

_LEAST_SHARE_OF_EMBEDDED = 0.7
_LEAST_GAIN_OF_TWO = 1.6


def cluster_rate(desk: Deployment, news: News, cores: Sequence[int]) -> float:
    """With one single-threaded worker held to each core. The servers may use any core."""
    for core in cores:
        desk.start("worker", "--threads", 1).cpu_affinity([core])
    desk.wait_for(lambda: desk.log.read_text().count("has started") == len(cores))
    return desk.timed_import(news)


def shortfalls(share_of_embedded: float, gain_of_two: float) -> list[str]:
    found = []
    if share_of_embedded < _LEAST_SHARE_OF_EMBEDDED:
        found.append(
            f"Two workers reach under {_LEAST_SHARE_OF_EMBEDDED:.0%} of the embedded rate."
        )
    if gain_of_two < _LEAST_GAIN_OF_TWO:
        found.append(f"Two workers do under {_LEAST_GAIN_OF_TWO} times the work of one.")
    return found


def writer_ceiling(analysed: Store, empty: Store, articles: int) -> tuple[float, float]:
    """Articles a second: woven alone, and with every changed story saved after each batch.

    The articles come sketched and tagged from a desk that has analysed them. The first batch
    loads the code and is not timed.
    """
    _stock(analysed, empty, articles)
    settings, tenure = Settings(), Tenure(empty, "stories")
    duty = StoryDuty(empty, Workshop(settings), PhraseReader(settings), tenure.seize(), math.inf)
    batches = []
    while left := sum(queue.waiting for queue in empty.queue_depths()):
        began = time.perf_counter()
        duty.weave(backlog=True)
        woven = time.perf_counter()
        while duty.aggregate(is_busy=False):
            pass
        batches.append((left, woven - began, time.perf_counter() - began))
    tenure.release()
    lefts, weaving, both = zip(*batches[1:], strict=True)
    return lefts[0] / sum(weaving), lefts[0] / sum(both)


def _stock(analysed: Store, empty: Store, count: int) -> None:
    ids = list(analysed.item_ids("article"))[:count]
    fields = ("id", "title", "text", "url", "publisher", "published", "first_seen", "lang")
    new = [Article(**{f: getattr(each, f) for f in fields}) for each in analysed.articles(ids)]
    sketches, tags = analysed.attachments("sketch", ids), analysed.attachments("tags", ids)
    empty.add(new, backlog=True)
    updates = [Update(id, {}, "stories", {"sketch": sketches[id], "tags": tags[id]}) for id in ids]
    empty.advance("sketch", updates)
