"""MR-SAT: moods learned from the emoticons, emoji and hashtags in posts. See docs/moods.md.

Only the light parts are imported here. `model`, `storage`, `learning` and the rest load Numba.
"""

from newsloom.moods.labels import DEFAULT_LABELS, LabelSet, read_labels
from newsloom.moods.method import NEUTRAL, Bloom, Method, MoodError

__all__ = ["DEFAULT_LABELS", "NEUTRAL", "Bloom", "LabelSet", "Method", "MoodError", "read_labels"]
