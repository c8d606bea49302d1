import numpy as np
import pytest

from newsloom.stories.minhash import BandIndex, signature

MEMBERS = np.random.default_rng(0).integers(2**32, size=1000, dtype=np.uint32)


@pytest.mark.parametrize("shift", [0, 50, 150, 300, 400])
def test_agreement_of_signatures_estimates_jaccard_similarity(shift):
    agreement = np.mean(signature(MEMBERS[:400], 128) == signature(MEMBERS[shift:][:400], 128))
    assert agreement == pytest.approx((400 - shift) / (400 + shift), abs=0.1)


def test_signature_is_the_same_in_every_release():
    assert signature(np.uint32([1, 2, 3]), 2).tolist() == [299823655, 2319097887]


def test_index_finds_alike_sets_best_first_until_they_are_removed():
    index = BandIndex(rows=2, bucket_size=10)
    signatures = {shift: signature(MEMBERS[shift:][:400], 128) for shift in (200, 10, 500)}
    for shift, each in signatures.items():
        index.add(shift, each)
    query = signature(MEMBERS[:400], 128)
    assert index.query(query) == [10, 200]
    index.remove(10, signatures[10])
    assert index.query(query) == [200]


def test_crowded_bucket_keeps_its_latest():
    index, same = BandIndex(rows=2, bucket_size=2), signature(MEMBERS, 8)
    for key in "abc":
        index.add(key, same)
    assert index.query(same) == ["b", "c"]
