"""Wire copies: articles whose body is nearly another's."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from newsloom.records import ItemId, Placement, StoryId
from newsloom.stories.minhash import Hashes
from newsloom.stories.sketch import Sketch

# The share of the shorter body that the longer must hold. Reports that only quote the same
# statement stay well under it.
_LEAST_CONTAINMENT = 0.75
# Under this, MinHash's estimate of the containment is mostly noise.
_LEAST_JACCARD = 0.3


@dataclass(frozen=True, slots=True)
class _Originals:
    items: list[ItemId]
    fingerprints: Hashes
    shingles: Hashes

    def __add__(self, other: "_Originals") -> "_Originals":
        return _Originals(
            self.items + other.items,
            np.concatenate([self.fingerprints, other.fingerprints]),
            np.concatenate([self.shingles, other.shingles]),
        )


class Copies:
    """The fingerprints of the live stories' articles that are not themselves copies."""

    def __init__(self) -> None:
        self._stories: dict[StoryId, _Originals] = {}

    def admit(self, story: StoryId, sketch: Sketch) -> None:
        """Keep the article as an original, unless the story already has its text."""
        fingerprint = sketch.fingerprint
        if fingerprint is not None and self.original(sketch, [story]) is None:
            shingles = np.array([sketch.shingles], np.uint32)
            self._extend(story, _Originals([sketch.item], fingerprint[None], shingles))

    def forget(self, story: StoryId) -> None:
        self._stories.pop(story, None)

    def merge(self, ended: StoryId, survivor: StoryId) -> None:
        if originals := self._stories.pop(ended, None):
            self._extend(survivor, originals)

    def original(self, sketch: Sketch, stories: Iterable[StoryId]) -> Placement | None:
        """A place beside the article of these stories that this one is a copy of, if any."""
        fingerprint = sketch.fingerprint
        if fingerprint is None:
            return None
        for story in stories:
            if (originals := self._stories.get(story)) is None:
                continue
            jaccard = (originals.fingerprints == fingerprint).mean(axis=1)
            shared = jaccard / (1 + jaccard) * (originals.shingles + sketch.shingles)
            containment = shared / np.minimum(originals.shingles, sketch.shingles)
            containment[jaccard < _LEAST_JACCARD] = 0
            best = int(containment.argmax())
            if containment[best] >= _LEAST_CONTAINMENT:
                overlap = min(1.0, float(containment[best]))
                return Placement(story, "join", overlap, originals.items[best], {"copy": overlap})
        return None

    def _extend(self, story: StoryId, originals: _Originals) -> None:
        held = self._stories.get(story)
        self._stories[story] = held + originals if held else originals
