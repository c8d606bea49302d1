"""Which models judge tone, and where they run."""

from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, SecretStr

from newsloom.settings.section import Language, Section


class SentimentSettings(Section):
    # A trained folder or a Hugging Face name. English has the shipped model unless it is named.
    models: dict[Language, Annotated[str, Field(min_length=1)]] = Field(default={})
    service: Annotated[str, Field(pattern=r"^https?://[^\s/]+\S*$")] | None = None
    token: SecretStr | None = None

    def within(self, home: Path) -> Self:
        """With the folders that are named relative to `home` made absolute."""
        folders = {lang: home / Path(name).expanduser() for lang, name in self.models.items()}
        found = {lang: str(path.absolute()) for lang, path in folders.items() if path.is_dir()}
        return self.model_copy(update={"models": self.models | found})
