import random

import pytest

from newsloom.sentiment.terms import terms_of
from newsloom.sentiment.tokens import tokenize


def keys(text):
    return set(terms_of(tokenize([text])).keys.tolist())


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Don’t", "dont"),
        ("sooooo", "sooo"),
        ("#NotMyMayor", "not my mayor"),
        ("😡", ":-("),
        ("see https://a.example/x", "see"),
        ("@ann 12", "@bo 345"),
        ("this &amp; that", "this & that"),
    ],
)
def test_spellings_of_one_thing_give_the_same_terms(one, other):
    assert keys(one) == keys(other)


def test_negation_reaches_three_words_within_its_clause():
    [good] = tokenize(["good"])["form"][1:].tolist()
    rng = random.Random(0)
    for _ in range(300):
        before = rng.choices(["not", "isn't", "very", "so", ",", "but"], k=rng.randint(0, 6))
        negated = False
        for word in before[-3:]:
            negated = word in ("not", "isn't") or (negated and word not in (",", "but"))
        assert (good not in keys(" ".join([*before, "good"]))) == negated


def test_terms_of_a_text_do_not_depend_on_its_batch():
    texts = ["good or not", "good", "", "never", "bad \ud83d"]
    terms = terms_of(tokenize(texts))
    for row, text in enumerate(texts):
        assert set(terms.keys[terms.rows == row].tolist()) == keys(text)
