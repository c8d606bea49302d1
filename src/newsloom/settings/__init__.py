"""A desk's settings, a module for each section."""

from newsloom.settings.alerts import AlertSettings
from newsloom.settings.collect import CollectSettings
from newsloom.settings.desk import DeskSettings
from newsloom.settings.moods import MoodSettings
from newsloom.settings.operations import OperationSettings
from newsloom.settings.phrases import PARTS_OF_SPEECH, PhraseMethod, PhraseSettings
from newsloom.settings.sentiment import SentimentSettings
from newsloom.settings.stories import ENGLISH_ENCODER, MethodName, StorySettings
from newsloom.settings.whole import Settings

__all__ = [
    "ENGLISH_ENCODER",
    "PARTS_OF_SPEECH",
    "AlertSettings",
    "CollectSettings",
    "DeskSettings",
    "MethodName",
    "MoodSettings",
    "OperationSettings",
    "PhraseMethod",
    "PhraseSettings",
    "SentimentSettings",
    "Settings",
    "StorySettings",
]
