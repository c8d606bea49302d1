import numpy as np

from newsloom.text.tagger.consistency import Candidate, settle_types
from newsloom.text.tagger.decoding import ENTITY_TYPES


def settled(*mentions):
    text, candidates = "", []
    for name, odds in mentions:
        probabilities = np.array([odds.get(kind, 0) for kind in ENTITY_TYPES], dtype=np.float32)
        candidates.append(Candidate(len(text), len(text) + len(name), probabilities))
        text += f"{name}, "
    return [mention.type for mention in settle_types(text, candidates)]


def test_doubtful_mention_follows_a_sure_one_in_any_case():
    assert settled(("VELTA", {"LOC": 0.6, "ORG": 0.4}), ("Velta", {"ORG": 1})) == ["ORG", "ORG"]


def test_lone_surname_follows_the_full_name():
    assert settled(("Ida Kent", {"PER": 1}), ("Kent", {"LOC": 0.7, "PER": 0.3})) == ["PER", "PER"]


def test_sure_mention_keeps_its_type():
    assert settled(("Ida Kent", {"PER": 1}), ("Kent", {"LOC": 1})) == ["PER", "LOC"]


def test_place_does_not_follow_an_organisation_named_after_it():
    mentions = ("Bank of Kent", {"ORG": 1}), ("Kent", {"LOC": 0.6, "ORG": 0.4})
    assert settled(*mentions) == ["ORG", "LOC"]
