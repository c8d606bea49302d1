"""Choose the thresholds of the paper's method and its variants on the held-out desks.

Run as `python -m training.stories.paper_thresholds DATA`; the best go into `stories/paper.py`.
"""

import argparse
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import mean

from newsloom.settings import Settings
from newsloom.stories.workshop import Workshop
from training.stories.corpus import Corpus
from training.stories.desks import Desk, held_out_desks
from training.stories.scores import desk_f1
from training.stories.simulation import weave_desk
from training.stories.sketches import DEFAULT_FILE, SketchCache

TRIALS = {
    "paper": (0.65, 0.7, 0.725, 0.75),
    "tfidf": (0.6, 0.7, 0.75, 0.8),
    "jaccard": (0.75, 0.8, 0.825, 0.85),
}
FAMILIES = ("few headlines", "articles", "undated")


def mean_f1(settings: Settings, desks: list[Desk], cache: SketchCache) -> float:
    workshop, scores = Workshop(settings), defaultdict(list)
    for desk in desks:
        scores[desk.family].append(desk_f1(desk, weave_desk(workshop.weaver("en"), desk, cache)))
    return mean(map(mean, scores.values()))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    corpus, cache = Corpus(parser.parse_args().data), SketchCache(DEFAULT_FILE)
    desks = [desk for desk in held_out_desks(corpus, Random(1)) if desk.family in FAMILIES]
    desks.append(Desk("headlines", corpus.headline_days[9]))
    cache.fill([row.item for desk in desks for row in desk.articles])
    for method, thresholds in TRIALS.items():
        for threshold in thresholds:
            f1 = mean_f1(Settings().with_method(method, threshold), desks, cache)
            print(f"{method} at {threshold}: {f1:.3f}", flush=True)
