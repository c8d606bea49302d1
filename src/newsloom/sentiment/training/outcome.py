"""What training tells while it runs, and what it gives in the end."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeAlias, TypeVar

from newsloom.sentiment.folders import ModelFiles
from newsloom.sentiment.quality import Quality
from newsloom.sentiment.tensors import Logits

# What is being done, how many of its steps are done, and how many there are.
Progress: TypeAlias = Callable[[str, int, int], None]
Classifier = TypeVar("Classifier")


@dataclass(frozen=True, slots=True)
class Fit(Generic[Classifier]):
    """A classifier of all examples, and the held-out logits of one trained without those."""

    classifier: Classifier
    held_logits: Logits
    choices: Mapping[str, str]


@dataclass(frozen=True, slots=True)
class Trained:
    """A model to save, what was chosen for it, and how it and its parts did in validation."""

    model: ModelFiles
    choices: Mapping[str, str]
    quality: Mapping[str, Quality]
