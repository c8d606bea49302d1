import numpy as np
import polars as pl
import pytest

from newsloom.moods import DEFAULT_LABELS, Method, MoodError, evaluate
from newsloom.moods.blend import regression
from newsloom.moods.evaluation.cross_validation import cross_validate, predict_held_out
from newsloom.moods.features.word_classes import word_classes_of
from newsloom.moods.model import name_winners
from newsloom.moods.posts import fold_of, label_numbers, prepare
from newsloom.moods.steps import distances, index, vote
from tests.moods import transcription
from tests.moods.corpora import LABELS, MARKERS, METHODS, examples


def prepared(pairs):
    texts, labels = zip(*pairs, strict=True)
    return prepare(texts, DEFAULT_LABELS), pl.Series(labels)


def held_out(pairs, method, folds, ks=None):
    posts, labels = prepared(pairs)
    found = predict_held_out(
        posts, label_numbers(labels, LABELS), 3, method, folds, ks or [method.k]
    )
    return [name_winners(row, LABELS) for row in found]


@pytest.mark.parametrize(("seed", "name"), list(enumerate(METHODS)))
def test_every_label_equals_the_transcription(seed, name):
    pairs, method = examples(200, seed), METHODS[name]
    assert held_out(pairs, method, 3) == [transcription.cross_validate(pairs, method, 3)]


@pytest.mark.parametrize("name", ["paper, regular words", "blend"])
def test_batches_and_shards_change_no_label(name, monkeypatch):
    pairs = examples(500)
    whole = held_out(pairs, METHODS[name], 4)
    monkeypatch.setattr(index, "_POSTS_AT_ONCE", 37)
    monkeypatch.setattr(index, "_TOKENS_PER_SHARD", 100)
    monkeypatch.setattr(distances, "_POSTS_AT_ONCE", 11)
    monkeypatch.setattr(vote, "_FEWEST_POSTS_PER_THREAD", 50)
    assert held_out(pairs, METHODS[name], 4) == whole


@pytest.mark.parametrize("name", ["paper", "blend"])
def test_order_of_the_rows_changes_no_label(name):
    pairs = examples(500)
    assert held_out(pairs[::-1], METHODS[name], 5)[0][::-1] == held_out(pairs, METHODS[name], 5)[0]


def test_one_search_serves_several_values_of_k():
    pairs = examples(300)
    apart = [held_out(pairs, Method("paper", k=k), 5)[0] for k in (3, 20)]
    assert held_out(pairs, Method("paper"), 5, [3, 20]) == apart
    assert apart[0] != apart[1]


@pytest.mark.parametrize("name", ["paper", "blend"])
def test_labels_of_a_fold_have_no_effect_on_its_own_predictions(name):
    pairs = examples(400)
    in_fold = fold_of(prepared(pairs)[0].tokens.fingerprints, 4) == 0
    spoiled = [(t, "joy" if inside else y) for (t, y), inside in zip(pairs, in_fold, strict=True)]
    before, after = (np.array(held_out(each, Method(name), 4)[0]) for each in (pairs, spoiled))
    assert (before == after)[in_fold].all()
    assert (before != after)[~in_fold].any()


@pytest.mark.parametrize("markers", [MARKERS, dict(zip(LABELS, ["🥚", ";P", "🇫🇷"], strict=True))])
def test_marker_left_in_the_text_does_not_give_the_label_away(markers):
    pairs = examples(400, leaning=0)
    leaking = [(f"{text} {markers[label]}", label) for text, label in pairs]
    assert held_out(leaking, Method(), 4) == held_out(pairs, Method(), 4)


def test_blend_beats_the_paper_and_both_beat_chance():
    texts, labels = zip(*examples(1500), strict=True)
    blend, paper = (
        evaluate(texts, labels, Method(name), folds=5).f1 for name in ("blend", "paper")
    )
    assert blend > paper > 0.4


def test_votes_are_learned_from_a_bounded_sample_and_vocabulary(monkeypatch):
    monkeypatch.setattr(regression, "MAX_SAMPLE_POSTS", 500)
    monkeypatch.setattr(regression, "MAX_VOTES", 900)
    posts, labels = prepared(examples(2000))
    sample = regression.regression_sample(posts, label_numbers(labels, LABELS), 2000)
    votes = regression.learn_votes(sample, 3, word_classes_of(posts.tokens, Method()), None, None)
    assert 400 < len(sample) < 600
    assert 200 < len(votes.keys) <= 300


@pytest.mark.parametrize("name", ["paper", "blend"])
def test_posts_without_words_match_nothing(name):
    (scores,) = cross_validate(*prepared([("😀", "a"), ("", "b"), ("🥚", "b")]), Method(name), 10)
    assert (scores.no_match, scores.f1) == (1, 0)


def test_one_label_is_refused():
    with pytest.raises(MoodError, match="from 2 to 250 different labels, and the posts have 1"):
        cross_validate(*prepared([("a b", "joy"), ("b c", "joy")]), Method(), 2)
