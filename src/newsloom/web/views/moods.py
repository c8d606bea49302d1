"""Why a story has no moods yet."""

from dataclasses import dataclass
from typing import Literal

from newsloom.pipeline.moods import FEWEST_POSTS
from newsloom.settings.moods import MoodSettings
from newsloom.store import Store
from newsloom.store.moods import mood_progress


@dataclass(frozen=True, slots=True)
class MoodOutlook:
    """Only with `too few authors` is a model in use."""

    state: Literal["off", "not begun", "learning", "too few authors"]
    line: str


def mood_outlook(store: Store, settings: MoodSettings, lang: str) -> MoodOutlook:
    progress = mood_progress(store).get(lang) if settings.learns(lang) else None
    if lang in settings.models or (progress and progress.parts):
        return MoodOutlook("too few authors", "Moods need ten authors who show a feeling.")
    if not settings.learn:
        return MoodOutlook("off", "This language has no model, and `learn` is false under [moods].")
    if progress is None:
        return MoodOutlook(
            "not begun",
            "The desk learns moods from the emoji and hashtags in its posts, once it has"
            f" {FEWEST_POSTS:,}. It has not tried this language yet.",
        )
    line = (
        f"The desk is learning moods, and has {progress.labelled:,} of the {progress.needed:,}"
        " posts with a mood’s emoji or hashtag that it needs."
    )
    if progress.recall is not None:
        line += (
            f" Its last try named {progress.recall:.0%} right, which is not clearly better than"
            f" the {progress.chance:.0%} of chance."
        )
    return MoodOutlook("learning", line)
