"""A desk's settings: `settings.toml` in its home, overridden by `NEWSLOOM_*` variables."""

import re
import tomllib
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError
from pydantic_settings import (
    BaseSettings,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
    SettingsError,
)

from newsloom.errors import NewsloomError

FILE_NAME = "settings.toml"
ENGLISH_ENCODER = "Xenova/all-MiniLM-L6-v2"

Language = Annotated[str, Field(pattern="^[A-Za-z]{2,3}$"), AfterValidator(str.lower)]
MethodName = Literal["learned", "paper", "tfidf", "jaccard"]
PhraseMethod = Literal["distinctive", "paper"]
PARTS_OF_SPEECH = (
    "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()
)


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class CollectSettings(Section):
    poll_minutes: float = Field(default=10, gt=0)
    timeout_seconds: float = Field(default=20, gt=0)
    user_agent: str = "Newsloom/0.1 (self-hosted news monitor)"


class StorySettings(Section):
    method: MethodName = "learned"
    encoder: str = ENGLISH_ENCODER
    encoder_languages: tuple[Language, ...] = ("en",)
    threshold: float | None = Field(default=None, gt=0, le=1)
    word_vectors: Path | None = None

    def encodes(self, lang: str) -> bool:
        return self.method == "learned" and lang in self.encoder_languages


def _check_pattern(pattern: str) -> str:
    tag = f"(?:{'|'.join(PARTS_OF_SPEECH)})"
    terms = pattern.split()
    if not 1 <= len(terms) <= 6 or not all(
        re.fullmatch(rf"{tag}(?:\|{tag})*[?*+]?", term) for term in terms
    ):
        raise ValueError(
            f"{pattern!r} is not a pattern. Write up to six terms, as in 'ADJ+ NOUN|PROPN', "
            f"from {', '.join(PARTS_OF_SPEECH)}"
        )
    return pattern


class PhraseSettings(Section):
    method: PhraseMethod = "distinctive"
    patterns: tuple[Annotated[str, AfterValidator(_check_pattern)], ...] = (
        "ADJ+ NOUN+",
        "ADJ ADP NOUN",
        "NOUN|PROPN NOUN|PROPN+",
        "ADP NOUN|PROPN+",
        "NUM NOUN",
        "PROPN NUM",
    )
    taggers: dict[Language, Annotated[str, Field(min_length=1)]] = {}


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="NEWSLOOM_", env_nested_delimiter="__", frozen=True
    )

    format: Literal[1] = 1
    language: Language = "en"
    collect: CollectSettings = CollectSettings()
    stories: StorySettings = StorySettings()
    phrases: PhraseSettings = PhraseSettings()

    @classmethod
    def of(cls, home: Path) -> Self:
        file = home / FILE_NAME
        try:
            written = tomllib.loads(file.read_text("utf-8-sig")) if file.exists() else {}
            return cls(**written)
        except ValidationError as error:
            faults = "; ".join(
                f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors()
            )
            raise NewsloomError(
                f"A setting in {file} or in a NEWSLOOM_ variable is wrong. {faults}."
            ) from error
        except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
            raise NewsloomError(f"{file} is not TOML in UTF-8: {error}.") from error
        except SettingsError as error:
            raise NewsloomError(f"A NEWSLOOM_ variable cannot be read: {error}.") from error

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
