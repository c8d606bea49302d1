"""Train the story scorer.

The decisions of an online method change what it is asked next, so it learns from its own runs:
each round simulates every desk with the last round's network and fits to all mistakes so far. The
posts' network then learns on the stories that the final one makes. Thresholds are chosen on
held-out desks.
"""

import argparse
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import mean

import newsloom
from newsloom.stories.learned.scorer import Scorer, scorer_from_json
from newsloom.stories.weaver import BATCH_SIZE
from training.stories.corpus import Corpus
from training.stories.desks import Desk, held_out_desks, training_desks
from training.stories.fitting import ARTICLES, POSTS, first_guess, fit
from training.stories.scores import link_rates, pairwise_f1
from training.stories.simulation import simulate
from training.stories.sketches import DEFAULT_FILE, SketchCache

ROUNDS = 3
# The share of simulations without the encoder, which is how other languages are woven.
UNENCODED_SHARE = 0.3
# A live desk gets a few articles at a time, where an import gives full batches.
LIVE_BATCH = 8
# Above this an article joins without waiting for the merge pass; the result hardly depends on it.
JOIN_THRESHOLD = 0.8
MERGE_THRESHOLDS = (0.35, 0.375, 0.4, 0.425, 0.45)
# Of thresholds that score this nearly alike the strictest wins, since a story that was split can
# still be merged, and one that was fused stays so.
F1_TOLERANCE = 0.005
# The share of unrelated posts that may be linked on the held-out claims desk, the only one whose
# unrelated posts were never trained on. It is an eighth of the 5% that a desk can bear, since the
# sample is small, has easy everyday posts in it, and is like those that were trained on.
MOST_FALSE_LINKS = 0.006


def learn_articles(desks: Sequence[Desk], cache: SketchCache, random: Random) -> Scorer:
    scorer, examples = Scorer(first_guess(), first_guess(), {}), defaultdict(list)
    for number in range(ROUNDS):
        for desk in desks:
            # With one threshold, it would never see what lies on the far side of it.
            thresholds = {"join": random.uniform(0.6, 0.9), "merge": random.uniform(0.25, 0.55)}
            outcome = simulate(
                replace(desk, posts=()),
                replace(scorer, thresholds=thresholds),
                cache,
                encoded=_is_encoded(desk, random),
                batch=random.choice([LIVE_BATCH, BATCH_SIZE]),
            )
            examples[desk.family] += outcome.examples.articles
        scorer = replace(scorer, articles=fit(examples, ARTICLES, random.randrange(2**32)))
        print(f"Round {number + 1} of {ROUNDS} is fitted.", flush=True)
    return scorer


def choose_merge_threshold(scorer: Scorer, desks: Sequence[Desk], cache: SketchCache) -> Scorer:
    # Every claim is a story of its own, which leaves no pair to find.
    with_pairs = [replace(desk, posts=()) for desk in desks if desk.family != "claims"]
    trials = []
    for merge in MERGE_THRESHOLDS:
        trial = replace(scorer, thresholds={"join": JOIN_THRESHOLD, "merge": merge, "link": 0.5})
        scores = pairwise_f1([(d, simulate(d, trial, cache, encoded=True)) for d in with_pairs])
        print(f"merge {merge}: {scores}", flush=True)
        trials.append((mean(scores.values()), trial))
    best = max(score for score, _ in trials)
    return [trial for score, trial in trials if score >= best - F1_TOLERANCE][-1]


def learn_posts(
    scorer: Scorer, desks: Sequence[Desk], cache: SketchCache, random: Random
) -> Scorer:
    examples = defaultdict(list)
    for desk in desks:
        if desk.posts:
            outcome = simulate(desk, scorer, cache, encoded=_is_encoded(desk, random))
            examples[desk.family] += outcome.examples.posts
    return replace(scorer, posts=fit(examples, POSTS, random.randrange(2**32)))


def choose_link_threshold(scorer: Scorer, desks: Sequence[Desk], cache: SketchCache) -> Scorer:
    outcomes = [(desk, simulate(desk, scorer, cache, encoded=True)) for desk in desks if desk.posts]
    for link in (percent / 100 for percent in range(20, 100)):
        rates = link_rates(outcomes, link)
        _, false = rates["claims"]
        if false <= MOST_FALSE_LINKS:
            break
    print(f"link {link}: right and false {rates}")
    return replace(scorer, thresholds={**scorer.thresholds, "link": link})


def _is_encoded(desk: Desk, random: Random) -> bool:
    """The claims' desk is the only one of its kind, so it is never spent on words alone."""
    return random.random() > UNENCODED_SHARE or desk.family == "claims"


def main() -> None:
    shipped = Path(newsloom.__file__).parent / "models/stories/scorer.json"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--out", type=Path, default=shipped)
    parser.add_argument("--cache", type=Path, default=DEFAULT_FILE)
    parser.add_argument("--seed", type=int, default=3)
    parser.add_argument("--articles", type=Path, help="keep this scorer's network for articles")
    arguments = parser.parse_args()

    corpus, cache = Corpus(arguments.data), SketchCache(arguments.cache)
    training, held_out = training_desks(corpus, Random(0)), held_out_desks(corpus, Random(1))
    cache.fill([row.item for desk in training + held_out for row in (*desk.articles, *desk.posts)])
    random = Random(arguments.seed)
    if arguments.articles:
        scorer = scorer_from_json(arguments.articles.read_bytes())
    else:
        scorer = choose_merge_threshold(learn_articles(training, cache, random), held_out, cache)
    scorer = choose_link_threshold(learn_posts(scorer, training, cache, random), held_out, cache)
    arguments.out.write_bytes(scorer.to_json())


if __name__ == "__main__":
    main()
