"""Where a desk's moods come from."""

from pathlib import Path
from typing import Self

from pydantic import Field

from newsloom.settings.section import Language, Section


class MoodSettings(Section):
    learn: bool = True
    label_file: Path | None = None
    models: dict[Language, Path] = Field(default={})

    def within(self, home: Path) -> Self:
        """With relative paths taken to start at `home`."""
        models = {lang: home / folder.expanduser() for lang, folder in self.models.items()}
        label_file = self.label_file and home / self.label_file.expanduser()
        return self.model_copy(update={"models": models, "label_file": label_file})

    def learns(self, lang: str) -> bool:
        return self.learn and lang not in self.models
