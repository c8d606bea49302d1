"""The language of a text that is to be scored or learned from, where its table names none."""

from collections import Counter
from collections.abc import Collection, Sequence
from random import Random

from simplemma import in_target_language
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from newsloom.text.language import detect_language

# Of so few words the identifier makes a foreign language too readily: "Yes, I am." is Swedish.
_FEW_WORDS = 6
_KNOWN_SHARE = 0.6
_LEAST_SHARE_OF_THE_COMMONEST = 0.2
_SAMPLE = 2_000


def guess_language(text: str, expected: Collection[str], home: str) -> str:
    """A short text is in an `expected` language if that language's dictionary has its words."""
    likeliest = home if home in expected else min(expected)
    guess, words = detect_language(text, likeliest), len(text.split())
    if guess in expected or words > _FEW_WORDS:
        return guess
    for lang in dict.fromkeys([likeliest, *sorted(expected)]):
        if lang in SUPPORTED_LANGUAGES and in_target_language(text, lang) >= _KNOWN_SHARE:
            return lang
    return likeliest if words == 1 and text.isascii() else guess


def corpus_languages(texts: Sequence[tuple[str, str | None]], home: str) -> list[str]:
    """Those with enough texts to learn from. Each text comes with its stated language, if any."""
    sample = Random(0).sample(texts, min(len(texts), _SAMPLE))
    counts = Counter(lang or guess_language(text, [home], home) for text, lang in sample)
    least = _LEAST_SHARE_OF_THE_COMMONEST * max(counts.values())
    return sorted(lang for lang, count in counts.items() if count >= least)
