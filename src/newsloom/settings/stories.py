"""How articles are woven into stories."""

from pathlib import Path
from typing import Literal

from pydantic import Field

from newsloom.settings.section import Language, Section

ENGLISH_ENCODER = "Xenova/all-MiniLM-L6-v2"

MethodName = Literal["learned", "paper", "tfidf", "jaccard"]


class StorySettings(Section):
    method: MethodName = "learned"
    encoder: str = ENGLISH_ENCODER
    encoder_languages: tuple[Language, ...] = ("en",)
    threshold: float | None = Field(default=None, gt=0, le=1)
    word_vectors: Path | None = None

    def encodes(self, lang: str) -> bool:
        return self.method == "learned" and lang in self.encoder_languages
