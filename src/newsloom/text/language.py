"""Which language a text is in."""

from functools import cache

import regex
from py3langid.langid import MODEL_FILE, LanguageIdentifier

from newsloom.records import Article, Item
from newsloom.text.links import URL
from newsloom.text.stop_words import stop_words
from newsloom.text.words import is_in_dictionary

_SAMPLE_CHARACTERS = 500
_NOT_LANGUAGE = regex.compile(r"[@#]\w+|^RT\b")
# A headline is too short to tell 140 languages apart on equal terms: without a prior, a tenth of
# English headlines come out as something else, and each would be lost to its story.
_PRIORS = {"en": 30} | dict.fromkeys("ar de es fr it ja nl pl pt ru sv tr uk zh".split(), 8)
# Names mislead the model ("Marquez dominates practice" is French to it), but not a dictionary.
_IN_DICTIONARY_FACTOR = 10
_WORD = regex.compile(r"\p{L}{2,}")
# Shorter ones, such as "a", "in" and "do", are also common words of other languages.
_ENGLISH_GRAMMAR = frozenset(word for word in stop_words("en") if len(word) > 2)
_ENOUGH_GRAMMAR = 6


def language_of(item: Item, home: str) -> str:
    title = item.title if isinstance(item, Article) else ""
    return item.lang or detect_language(f"{title} {item.text}", home)


def detect_language(text: str, home: str = "en") -> str:
    """The likeliest language, where the desk's `home` language and English win any doubt."""
    sample = _NOT_LANGUAGE.sub(" ", URL.sub(" ", text[:_SAMPLE_CHARACTERS])).lower()
    # This spares English articles the model, which takes half a second to load.
    if len(_ENGLISH_GRAMMAR.intersection(sample.split())) >= _ENOUGH_GRAMMAR:
        return "en"
    # No prior is higher than its own, so this spares most texts the ranking of all languages.
    if _identifier().classify(sample)[0] == home:
        return home
    priors = _PRIORS | {home: _PRIORS["en"]}
    odds = {
        lang: probability * priors.get(lang, 1) for lang, probability in _identifier().rank(sample)
    }
    likeliest: str = max(odds, key=lambda lang: (odds[lang], lang == home))
    # "zxx" is the identifier's code for text in no language at all.
    if likeliest in (home, "zxx"):
        return home
    is_close = _IN_DICTIONARY_FACTOR * odds.get(home, 0) >= odds[likeliest]
    return home if is_close and _is_mostly_in_dictionary(sample, home) else likeliest


def _is_mostly_in_dictionary(sample: str, lang: str) -> bool:
    words = _WORD.findall(sample)
    return sum(is_in_dictionary(word, lang) for word in words) >= 2 / 3 * len(words)


@cache
def _identifier() -> LanguageIdentifier:
    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
