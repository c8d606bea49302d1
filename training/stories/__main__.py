"""Train the story scorer.

The decisions of an online method change what it is asked next, so it learns from its own runs:
each round rehearses every desk with the last round's scorer and fits to all mistakes so far. The
thresholds are then chosen on held-out desks.
"""

import argparse
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import mean

import numpy as np

import newsloom
from newsloom.stories.learned.scorer import Scorer
from newsloom.stories.weaver import BATCH_SIZE
from training.stories.corpus import Corpus
from training.stories.desks import Desk, held_out_desks, training_desks
from training.stories.fitting import first_guess, fit
from training.stories.marks import link_rates, pairwise_f1
from training.stories.rehearsal import rehearse
from training.stories.sketches import DEFAULT_FILE, SketchCache

ROUNDS = 3
# The share of rehearsals without the encoder, which is how other languages are woven.
UNENCODED_SHARE = 0.3
# A live desk gets a few articles at a time, where an import gives full batches.
LIVE_BATCH = 8
# Above this an article joins without waiting for the merge pass; the result hardly depends on it.
JOIN_THRESHOLD = 0.8
MERGE_THRESHOLDS = (0.3, 0.35, 0.4, 0.45)
# The share of unrelated posts that may be linked all the same.
MOST_FALSE_LINKS = 0.035


def learn(desks: Sequence[Desk], cache: SketchCache, random: Random) -> Scorer:
    scorer = Scorer(first_guess(), first_guess(), {"join": 0.5, "merge": 0.5, "link": 0.5})
    articles, posts = defaultdict(list), defaultdict(list)
    for number in range(ROUNDS):
        for desk in desks:
            encoded = random.random() > UNENCODED_SHARE or desk.family == "claims"
            # With one threshold, it would never see what lies on the far side of it.
            thresholds = {"join": random.uniform(0.6, 0.9), "merge": random.uniform(0.25, 0.55)}
            explorer = replace(scorer, thresholds={**scorer.thresholds, **thresholds})
            batch = random.choice([LIVE_BATCH, BATCH_SIZE])
            lessons = rehearse(desk, explorer, cache, encoded=encoded, batch=batch).lessons
            for kept, blocks in ((articles, lessons.articles), (posts, lessons.posts)):
                if blocks:
                    kept[desk.family].append(np.concatenate(blocks))
        scorer = replace(
            scorer,
            articles=fit(articles, random.randrange(2**32), for_posts=False),
            posts=fit(posts, random.randrange(2**32), for_posts=True),
        )
        print(f"Round {number + 1} of {ROUNDS} is fitted.", flush=True)
    return scorer


def choose_thresholds(scorer: Scorer, desks: Sequence[Desk], cache: SketchCache) -> Scorer:
    # Every claim is a story of its own, which leaves no pair to find.
    trials, with_pairs = [], [desk for desk in desks if desk.family != "claims"]
    for merge in MERGE_THRESHOLDS:
        trial = replace(scorer, thresholds={"join": JOIN_THRESHOLD, "merge": merge, "link": 0.5})
        outcomes = [(desk, rehearse(desk, trial, cache, encoded=True)) for desk in with_pairs]
        marks = pairwise_f1(outcomes)
        print(f"merge {merge}: {marks}", flush=True)
        trials.append((mean(marks.values()), trial))
    best = max(trials, key=lambda trial: trial[0])[1]
    outcomes = [(desk, rehearse(desk, best, cache, encoded=True)) for desk in desks if desk.posts]
    link = next(
        threshold / 100
        for threshold in range(20, 100)
        if all(
            false <= MOST_FALSE_LINKS for _, false in link_rates(outcomes, threshold / 100).values()
        )
    )
    print(f"link {link}: right and false {link_rates(outcomes, link)}")
    return replace(best, thresholds={**best.thresholds, "link": link})


def main() -> None:
    shipped = Path(newsloom.__file__).parent / "models/stories/scorer.json"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--out", type=Path, default=shipped)
    parser.add_argument("--cache", type=Path, default=DEFAULT_FILE)
    parser.add_argument("--seed", type=int, default=3)
    arguments = parser.parse_args()

    corpus, cache = Corpus(arguments.data), SketchCache(arguments.cache)
    training, held_out = training_desks(corpus, Random(0)), held_out_desks(corpus, Random(1))
    cache.fill([row.item for desk in training + held_out for row in (*desk.articles, *desk.posts)])
    scorer = choose_thresholds(learn(training, cache, Random(arguments.seed)), held_out, cache)
    arguments.out.write_bytes(scorer.to_json())


if __name__ == "__main__":
    main()
