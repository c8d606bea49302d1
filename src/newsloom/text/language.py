"""Which language a text is in."""

from functools import cache

import regex
from py3langid.langid import MODEL_FILE, LanguageIdentifier

from newsloom.records import Article, Item
from newsloom.text.links import URL

_SAMPLE_CHARACTERS = 500
_NOT_LANGUAGE = regex.compile(r"[@#]\w+|^RT\b")
# A headline is too short to tell 140 languages apart on equal terms: without a prior, a tenth of
# English headlines come out as something else, and each would be lost to its story.
_HOME_ODDS = 30.0
_MAJOR_ODDS = 8.0
_MAJOR = frozenset("ar de es fr it ja nl pl pt ru sv tr uk zh".split())


def language_of(item: Item, home: str) -> str:
    title = item.title if isinstance(item, Article) else ""
    return item.lang or detect_language(f"{title} {item.text}", home)


def detect_language(text: str, home: str = "en") -> str:
    """The likeliest language, where the desk's `home` language and English win any doubt."""
    sample = _NOT_LANGUAGE.sub(" ", URL.sub(" ", text[:_SAMPLE_CHARACTERS])).lower()

    def odds(candidate: tuple[str, float]) -> tuple[float, bool]:
        lang, probability = candidate
        prior = _HOME_ODDS if lang in (home, "en") else _MAJOR_ODDS if lang in _MAJOR else 1.0
        return probability * prior, lang == home

    lang: str = max(_identifier().rank(sample), key=odds)[0]
    # "zxx" is the identifier's code for text in no language at all.
    return home if lang == "zxx" else lang


@cache
def _identifier() -> LanguageIdentifier:
    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
