"""Where a desk's moods come from."""

from pathlib import Path

from pydantic import Field

from newsloom.settings.section import Language, Section


class MoodSettings(Section):
    learn: bool = True
    label_file: Path | None = None
    models: dict[Language, Path] = Field(default={})

    def learns(self, lang: str) -> bool:
        return self.learn and lang not in self.models
