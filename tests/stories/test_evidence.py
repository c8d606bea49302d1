from functools import reduce
from itertools import product
from math import log, sqrt
from operator import add
from random import Random

import numpy as np
import pytest

from newsloom.settings import StorySettings
from newsloom.stories.learned.evidence import FEATURES, evidence
from newsloom.stories.learned.profile import VIEWS, Profile
from newsloom.stories.learned.scorer import shipped_scorer
from newsloom.stories.rarity import Rarity
from newsloom.stories.sketch import Sketcher
from tests.desk import article

WORDS = "storm ferry harbour strike vote Dunmarrow Kestwick Verland 12 400 court rescue".split()
SKETCHER = Sketcher(StorySettings())


def random_groups(seed):
    random, rarity = Random(seed), Rarity()
    texts = [[" ".join(random.choices(WORDS, k=k)) for k in (3, 8)] for _ in range(14)]
    sketches = SKETCHER.sketch([article(*text) for text in texts])
    for sketch in sketches:
        rarity.observe(sketch)
    profiles = [Profile.of(sketch, rarity, sketch.encoder) for sketch in sketches]
    return profiles[:2], profiles[2:5], profiles[5:6], profiles[6:10], profiles[10:]


def view(profiles, column):
    """The plain sum of the articles' vectors."""
    total = {}
    for profile in profiles:
        for term, weights in zip(profile.terms, profile.weights, strict=True):
            total[term] = total.get(term, 0) + float(weights[column])
    return total


def dot(first, second):
    return sum(weight * second.get(term, 0) for term, weight in first.items())


def held_by(vector, profiles):
    held = [sum(w * w for term, w in vector.items() if term in p.terms) for p in profiles]
    return np.mean(held) / (dot(vector, vector) or 1)


def share_with(term, profiles):
    return np.mean([term in profile.terms for profile in profiles])


def lacking(profiles, others):
    words, names = view(profiles, 0), view(profiles, 2)
    unused = {t: w for t, w in words.items() if names[t] and not share_with(t, others)}
    key = max(w * (share_with(t, profiles) - share_with(t, others)) for t, w in words.items())
    return np.array([sqrt(dot(unused, unused)), max(key, 0)]) / sqrt(dot(words, words))


def contrasts(subject, story):
    own, theirs = view(subject, 0), view(story, 0)
    products = sorted(weight * theirs.get(term, 0) for term, weight in own.items())
    names, key_term = np.minimum(lacking(subject, story), lacking(story, subject))
    return {
        "minor_words": sum(products[:-2]) / sqrt(dot(own, own) * dot(theirs, theirs)),
        "names_conflict": names,
        "key_term_conflict": key_term,
    }


@pytest.mark.parametrize("seed", range(5))
def test_kernels_equal_the_plain_definitions(seed):
    subject, *stories = random_groups(seed)
    rows = evidence(reduce(add, subject), [reduce(add, story) for story in stories])
    for row, story in zip(rows, stories, strict=True):
        found, pairs = dict(zip(FEATURES, row, strict=True)), list(product(subject, story))
        expected = contrasts(subject, story) | {
            "meaning_mean": np.mean([a.vector @ b.vector for a, b in pairs]),
            "story_size": log(len(story)),
            "words_rival": max(other[0] for other in rows if not np.shares_memory(other, row)),
            "words_crowd": sum(sorted(rows[:, 0])[:-2]) / 6,
        }
        for column, name in enumerate(VIEWS):
            own, theirs = view(subject, column), view(story, column)
            expected |= {
                name: dot(own, theirs) / (sqrt(dot(own, own) * dot(theirs, theirs)) or 1),
                f"{name}_mean": np.mean(
                    [dot(view([a], column), view([b], column)) for a, b in pairs]
                ),
                f"{name}_in_story": held_by(own, story),
                f"{name}_in_subject": held_by(theirs, subject),
                f"{name}_story_focus": sqrt(dot(theirs, theirs)) / len(story),
            }
        assert {name: found[name] for name in expected} == pytest.approx(expected, abs=1e-4)


def test_names_conflict_only_where_each_side_has_one_that_the_other_lacks():
    titles = ("Earthquake hits Chile", "Earthquake hits Japan", "Earthquake hits Santiago in Chile")
    sketches = SKETCHER.sketch([article(title) for title in titles])
    chile, *others = (Profile.of(sketch, Rarity(), None) for sketch in sketches)
    japan, santiago = evidence(chile, others)[:, FEATURES.index("names_conflict")]
    assert japan > 0.5
    assert santiago == 0


@pytest.mark.parametrize("feature", ["words", "lead", "names", "numbers", "meaning"])
def test_more_likeness_never_counts_against_and_time_never_for(feature):
    rows = np.random.default_rng(0).random((200, len(FEATURES)), np.float32) / 2
    more, days = rows.copy(), np.zeros(200, np.float32)
    more[:, FEATURES.index(feature)] += 0.1
    for network in (shipped_scorer().articles, shipped_scorer().posts):
        before = network.probabilities(rows, days)
        assert (network.probabilities(more, days) >= before - 1e-6).all()
        assert (network.probabilities(rows, days + 1) <= before).all()
