"""Building the sketcher and the weavers that the settings name."""

from functools import cached_property
from typing import TYPE_CHECKING

from newsloom.settings import Settings
from newsloom.stories.method import Method
from newsloom.stories.rarity import Rarity
from newsloom.stories.sketch import Sketcher
from newsloom.stories.weaver import Weaver

if TYPE_CHECKING:
    from newsloom.text.word_vectors import WordVectors


class Workshop:
    """Each method's libraries load only if it is the one used."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings.stories
        self.sketcher = Sketcher(settings.stories, settings.language)

    def weaver(self, lang: str) -> Weaver:
        rarity = Rarity()
        return Weaver(self._method(lang, rarity), rarity)

    def _method(self, lang: str, rarity: Rarity) -> Method:
        settings = self._settings
        if settings.method == "learned":
            from newsloom.stories.learned.method import LearnedMethod
            from newsloom.stories.learned.scorer import shipped_scorer

            encoder = settings.encoder if settings.encodes(lang) else None
            return LearnedMethod(shipped_scorer(), rarity, encoder, settings.threshold)
        from newsloom.stories.paper import PaperMethod

        moves_words = settings.method == "paper" and lang in settings.encoder_languages
        word_vectors = self._word_vectors if moves_words else None
        return PaperMethod(settings.method, rarity, word_vectors, settings.threshold)

    @cached_property
    def _word_vectors(self) -> "WordVectors":
        from newsloom.text.word_vectors import encoder_word_vectors, read_word_vectors

        file = self._settings.word_vectors
        return read_word_vectors(file).get if file else encoder_word_vectors(self.sketcher.encoder)
