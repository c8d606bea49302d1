"""A desk's settings: `settings.toml` in its home, overridden by `NEWSLOOM_*` variables."""

import tomllib
from pathlib import Path
from typing import Literal, Self

from pydantic import SecretStr, ValidationError
from pydantic_core import ErrorDetails
from pydantic_settings import (
    BaseSettings,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
    SettingsError,
)

from newsloom.errors import NewsloomError
from newsloom.settings.alerts import AlertSettings
from newsloom.settings.collect import CollectSettings
from newsloom.settings.desk import DeskSettings
from newsloom.settings.moods import MoodSettings
from newsloom.settings.operations import OperationSettings
from newsloom.settings.phrases import PhraseMethod, PhraseSettings
from newsloom.settings.section import Language
from newsloom.settings.sentiment import SentimentSettings
from newsloom.settings.stories import MethodName, StorySettings

FILE_NAME = "settings.toml"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="NEWSLOOM_", env_nested_delimiter="__", frozen=True
    )

    format: Literal[1] = 1
    language: Language = "en"
    store: SecretStr | None = None
    broker: SecretStr | None = None
    collect: CollectSettings = CollectSettings()
    stories: StorySettings = StorySettings()
    phrases: PhraseSettings = PhraseSettings()
    sentiment: SentimentSettings = SentimentSettings()
    moods: MoodSettings = MoodSettings()
    desk: DeskSettings = DeskSettings()
    alerts: AlertSettings = AlertSettings()
    operations: OperationSettings = OperationSettings()

    @classmethod
    def of(cls, home: Path) -> Self:
        file = home / FILE_NAME
        try:
            written = tomllib.loads(file.read_text("utf-8-sig")) if file.exists() else {}
            settings = cls(**written)
        except ValidationError as error:
            faults = "; ".join(map(_describe, error.errors()))
            raise NewsloomError(
                f"A setting in {file} or in a NEWSLOOM_ variable is wrong. {faults}."
            ) from error
        except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
            raise NewsloomError(f"{file} is not TOML in UTF-8: {error}.") from error
        except SettingsError as error:
            raise NewsloomError(f"A NEWSLOOM_ variable cannot be read: {error}.") from error
        rooted = {
            "sentiment": settings.sentiment.within(home),
            "moods": settings.moods.within(home),
        }
        return settings.model_copy(update=rooted)

    def with_method(self, method: MethodName | None, threshold: float | None = None) -> Self:
        """A threshold means something else to each method, so another method drops it."""
        stories = self.stories
        if method not in (None, stories.method):
            stories = stories.model_copy(update={"method": method, "threshold": None})
        if threshold is not None:
            stories = stories.model_copy(update={"threshold": threshold})
        return self.model_copy(update={"stories": stories})

    def with_phrase_method(self, method: PhraseMethod | None) -> Self:
        phrases = self.phrases.model_copy(update={"method": method or self.phrases.method})
        return self.model_copy(update={"phrases": phrases})

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return env_settings, init_settings


def _describe(fault: ErrorDetails) -> str:
    """Without the value, which may be a password."""
    is_unknown = fault["type"] == "extra_forbidden"
    cause = "there is no such setting" if is_unknown else fault["msg"].removeprefix("Value error, ")
    return f"{'.'.join(map(str, fault['loc']))}: {cause}"
