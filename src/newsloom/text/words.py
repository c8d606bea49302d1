"""Words, their lemmas, and the capitals that mark names."""

import unicodedata
from functools import cache, lru_cache

import regex
from simplemma import Lemmatizer
from simplemma.strategies import DefaultStrategy, DictionaryLookupStrategy
from simplemma.strategies.dictionaries import (
    DEFAULT_DICTIONARY_FACTORY,
    DictionaryFactory,
    StreamDictionaryFactory,
)
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from newsloom.text.stop_words import stop_words

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}"
_UNSPACED_RUN = regex.compile(rf"[{_UNSPACED}]{{3,}}")
_WORD = regex.compile(r"(?:\p{Lu}\.){2,}|\d+(?:[.,]\d+)+|\w+(?:'\w+)*")
_CAPITALISED_WITHIN_SENTENCE = regex.compile(r"\p{Lu}(?<=[\p{L}\d,][ -].)\w+")
_CLITIC = regex.compile(r"'(?:s|re|ve|ll|d|m)$|^(?:[cdjlmnst]|qu)'", regex.IGNORECASE)
_THOUSANDS = regex.compile(r"(?<=\d)[.,](?=\d{3}\b)")
_MARK = regex.compile(r"\p{M}")
_LONGEST_WORD = 40
_WORDS_REMEMBERED = 200_000


def words(text: str, lang: str) -> list[str]:
    text = unicodedata.normalize("NFKC", text).replace("’", "'")
    if lang in ("zh", "ja", "th"):
        # These are written without spaces, and overlapping pairs of characters stand in for words.
        text = _UNSPACED_RUN.sub(lambda run: _pairs(run[0]), text)
    found: list[str] = _WORD.findall(text)
    return found


@lru_cache(maxsize=_WORDS_REMEMBERED)
def lemma(word: str, lang: str) -> str:
    """The normal form, in lower case: "Suing" is "sue", "U.S." is "us", "1,200" is "1200"."""
    word = _CLITIC.sub("", word.replace("’", "'")) or word
    if word[0].isdigit():
        return str(_THOUSANDS.sub("", word).lower())
    word = word.replace(".", "") or word
    if lang not in SUPPORTED_LANGUAGES or len(word) > _LONGEST_WORD or _is_initials(word):
        return word.lower()
    # Lower case first, so that a word is the same in a Title Case headline and in a sentence. In
    # German, though, the capital is what tells a noun from a verb.
    return _lemmatiser(lang).lemmatize(word if lang == "de" else word.lower(), lang).lower()


@lru_cache(maxsize=_WORDS_REMEMBERED)
def is_stop_word(word: str, lang: str) -> bool:
    """Initials are never stop words: "US" and "WHO" are names."""
    if _is_initials(word) and word != "RT":
        return False
    bare = _CLITIC.sub("", word.lower())
    return len(bare) < 2 or not stop_words(lang).isdisjoint((bare, lemma(word, lang)))


def content_lemmas(text: str, lang: str) -> list[str]:
    return [lemma(word, lang) for word in words(text, lang) if not is_stop_word(word, lang)]


def without_accents(text: str) -> str:
    return text if text.isascii() else _MARK.sub("", unicodedata.normalize("NFKD", text))


def capitalised_words(text: str) -> list[str]:
    """The words with a capital that neither a sentence's start nor Title Case explains."""
    found: list[str] = []
    for line in text.splitlines():
        capitalised = _CAPITALISED_WITHIN_SENTENCE.findall(line)
        if 2 * len(capitalised) < line.count(" ") + 1:
            found += capitalised
    return found


@lru_cache(maxsize=_WORDS_REMEMBERED)
def is_proper_name(word: str, lang: str) -> bool:
    """Whether a capitalised word is a name wherever it stands, since no common word is spelt so."""
    if not word[0].isupper() or lang not in SUPPORTED_LANGUAGES or len(word) > _LONGEST_WORD:
        return False
    word = _CLITIC.sub("", word) or word
    if _is_initials(word) or not is_in_dictionary(word.lower(), lang):
        return True
    return _lemmatiser(lang).lemmatize(word.lower(), lang)[0].isupper()


def is_in_dictionary(word: str, lang: str) -> bool:
    """False in a language that has none."""
    if not word or lang not in SUPPORTED_LANGUAGES:
        return False
    lookup = DictionaryLookupStrategy(_dictionary(lang))
    return lookup.get_lemma(unicodedata.normalize("NFC", word), lang) is not None


@cache
def _lemmatiser(lang: str) -> Lemmatizer:
    strategy = DefaultStrategy(dictionary_factory=_dictionary(lang))
    return Lemmatizer(cache_max_size=0, lemmatization_strategy=strategy)


@cache
def _dictionary(lang: str) -> DictionaryFactory:
    """One for each language, since a shared factory keeps only eight and reloads the rest.

    A streamed dictionary is slower to ask, but takes 15 MB in place of 100. The English is small.
    """
    return DEFAULT_DICTIONARY_FACTORY if lang == "en" else StreamDictionaryFactory()


def _is_initials(word: str) -> bool:
    return word.isupper() and 2 <= len(word.replace(".", "")) <= 3


def _pairs(run: str) -> str:
    return " " + " ".join(run[start : start + 2] for start in range(len(run) - 1)) + " "
