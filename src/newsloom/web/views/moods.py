"""Why a story has no moods yet, and how far to trust them when it has."""

from dataclasses import dataclass
from typing import Literal

from newsloom.pipeline.moods import FEWEST_POSTS
from newsloom.settings.moods import MoodSettings
from newsloom.store import Store
from newsloom.store.shelves import mood_progress


@dataclass(frozen=True, slots=True)
class MoodOutlook:
    """Only with `too few authors` is a model in use. `caveat` says how well a learned one does."""

    state: Literal["off", "not begun", "learning", "too few authors"]
    line: str
    caveat: str = ""


def mood_outlook(store: Store, settings: MoodSettings, lang: str) -> MoodOutlook:
    progress = mood_progress(store).get(lang) if settings.learns(lang) else None
    if lang in settings.models or (progress and progress.parts):
        caveat = (
            "The model was learned from this desk’s emoji and hashtags. With its close calls,"
            f" which are left out here, it names {progress.recall:.0%} right, where chance would"
            f" name {progress.chance:.0%}."
            if progress and progress.recall
            else ""
        )
        return MoodOutlook(
            "too few authors", "Moods need ten authors who clearly show one.", caveat
        )
    if not settings.learn:
        return MoodOutlook("off", "This language has no model, and `learn` is false under [moods].")
    if progress is None:
        return MoodOutlook(
            "not begun",
            "The desk learns moods from the emoji and hashtags in its posts, once it has"
            f" {FEWEST_POSTS:,}. It has not tried this language yet.",
        )
    if progress.recall is None:
        line = (
            f"The desk is learning moods, and has {progress.labelled:,} of the {progress.needed:,}"
            " posts with a mood’s emoji or hashtag that it needs."
        )
    else:
        line = (
            f"The desk is learning moods. Its last try named {progress.recall:.0%} right, which is"
            f" not clearly better than the {progress.chance:.0%} of chance."
        )
    if progress.next_try:
        line += f" It tries again when it has {progress.next_try:,} posts in all."
    return MoodOutlook("learning", line)
