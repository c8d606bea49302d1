"""The cost of an article as the archive grows, with and without the index."""

import argparse
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from time import process_time

import matplotlib.pyplot as plt
import numpy as np
import psutil

from newsloom.records import StoryId
from newsloom.settings import ENGLISH_ENCODER, Settings
from newsloom.stories.learned.evidence import FEATURES, evidence
from newsloom.stories.learned.method import LearnedMethod
from newsloom.stories.learned.profile import Profile
from newsloom.stories.learned.scorer import shipped_scorer
from newsloom.stories.rarity import Rarity
from newsloom.stories.sketch import Sketch
from newsloom.stories.weaver import BATCH_SIZE
from newsloom.stories.workshop import Workshop
from training.stories.corpus import read_labelled
from training.stories.sketches import DEFAULT_FILE, SketchCache

# Without the index the whole run would take hours, so only this many are timed at each step.
_PROBES = 20
_STEPS = 40


class Exhaustive(LearnedMethod):
    """Compares an article with every story there has been."""

    def candidates(self, subject: Profile) -> Iterable[StoryId]:
        likeness = evidence(subject, list(self._stories.values()))[:, FEATURES.index("words")]
        stories = list(self._stories)
        return [stories[row] for row in np.argsort(-likeness)]


def with_index(steps: Sequence[Sequence[Sketch]], placed: dict) -> Iterator[tuple[float, float]]:
    """For each step: milliseconds an article, and the megabytes that the process has grown by."""
    workshop = Workshop(Settings())
    # The first batch loads the compiled kernels, which is no part of the cost.
    workshop.weaver("en").weave(steps[0][:BATCH_SIZE])
    weaver = workshop.weaver("en")
    baseline = psutil.Process().memory_info().rss
    for step in steps:
        began = process_time()
        for start in range(0, len(step), BATCH_SIZE):
            batch = step[start : start + BATCH_SIZE]
            weaver.turn_to(batch)
            placed |= {item: each.story for item, each in weaver.weave(batch).placements.items()}
        grown = psutil.Process().memory_info().rss - baseline
        yield 1000 * (process_time() - began) / len(step), grown / 1e6


def without_index(steps: Sequence[Sequence[Sketch]], placed: dict) -> Iterator[float]:
    rarity = Rarity()
    method = Exhaustive(shipped_scorer(), rarity, ENGLISH_ENCODER)
    for step in steps:
        for sketch in step:
            rarity.observe(sketch)
            method.add(placed[sketch.item], sketch)
        began = process_time()
        for sketch in step[-_PROBES:]:
            method.match_article(sketch)
        yield 1000 * (process_time() - began) / _PROBES


def main(data: Path, cache_file: Path, plot: Path) -> None:
    rows = read_labelled(data / "load/headlines.jsonl.gz")
    articles = sorted((row.item for row in rows), key=lambda article: article.time)
    cache = SketchCache(cache_file)
    cache.fill(articles)
    size = len(articles) // _STEPS
    steps = [[cache[article] for article in articles[n * size :][:size]] for n in range(_STEPS)]
    placed = dict.fromkeys(article.id for article in articles)
    costs, memory = np.array(list(with_index(steps, placed))).T
    unindexed = list(without_index(steps, placed))

    tenths = costs.reshape(10, -1).mean(axis=1)
    print(
        f"ms an article by tenth: {tenths.round(2)}; last over second {tenths[9] / tenths[1]:.2f}"
    )
    print(f"MB grown by tenth: {memory.reshape(10, -1)[:, -1].round()}")
    print(f"ms an article without the index, at the end: {unindexed[-1]:.1f}")
    seen = np.arange(1, _STEPS + 1) * size / 1000
    figure, (time_axes, memory_axes) = plt.subplots(1, 2, figsize=(9, 3), layout="constrained")
    time_axes.plot(seen, unindexed, "--", color="firebrick", label="every story, no index")
    time_axes.plot(seen, costs, color="black", label="with the index")
    time_axes.set(xlabel="thousands of headlines", ylabel="ms an article", ylim=0)
    time_axes.legend(frameon=False)
    memory_axes.plot(seen, memory, color="black")
    memory_axes.set(xlabel="thousands of headlines", ylabel="MB grown, with the index", ylim=0)
    figure.savefig(plot, dpi=100)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--cache", type=Path, default=DEFAULT_FILE)
    parser.add_argument("--plot", type=Path, default=Path("docs/stories-scale.png"))
    arguments = parser.parse_args()
    main(arguments.data, arguments.cache, arguments.plot)
