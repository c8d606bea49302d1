"""Settles the types of a text's entities together, since a name seldom changes type within it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from newsloom.records import Mention
from newsloom.text.tagger.decoding import ENTITY_TYPES

_PERSON = ENTITY_TYPES.index("PER")
# How far the text as a whole counts against a mention's own sentence.
_TEXT_WEIGHT = 2.0


class Candidate(NamedTuple):
    """An entity's place in the text, with its probability of each of `ENTITY_TYPES`."""

    start: int
    end: int
    probabilities: NDArray[np.float32]


def settle_types(text: str, candidates: Sequence[Candidate]) -> list[Mention]:
    """Each mention hears the others of its name, and a lone surname hears the full name too."""
    names = [text[start:end].casefold() for start, end, _ in candidates]
    votes = defaultdict(list)
    for name, (_, _, probabilities) in zip(names, candidates, strict=True):
        votes[name].append(probabilities)
        if " " in name and probabilities.argmax() == _PERSON:
            votes[name.rpartition(" ")[2]].append(probabilities)
    opinions = {name: _TEXT_WEIGHT / len(votes[name]) * sum(votes[name]) for name in set(names)}
    return [
        Mention(start, end, text[start:end], ENTITY_TYPES[(own + opinions[name]).argmax()])
        for name, (start, end, own) in zip(names, candidates, strict=True)
    ]
