"""What stands in for a tagger in a language that has none."""

from collections.abc import Sequence

import regex

from newsloom.text.links import URL
from newsloom.text.sentences import sentence_spans
from newsloom.text.tagger import TaggedText, Token
from newsloom.text.words import is_stop_word, lemma

# Where words are not spaced, each character is a token. Hiragana spells Japanese grammar.
_TOKEN = regex.compile(
    rf"(?i:{URL.pattern})|(?P<character>[\p{{Han}}\p{{Thai}}]\p{{M}}*)"
    r"|(?P<word>[\p{Katakana}ー]+|[^\W\p{Han}\p{Thai}\p{Hiragana}\p{Katakana}]+)|\S"
)
# What the spelling of a lemma gives away. It is asked only of words in lower case, and so in
# German of no noun.
_ENDINGS = {
    "de": regex.compile(r"(?P<VERB>(?:en|eln|ern)$)|(?P<ADJ>$)"),
    "ru": regex.compile(r"(?P<VERB>(?:[аеиоуыя]ть|ться|[йз]ти)$)|(?P<ADJ>(?:ый|[кн]ий)$)"),
}


class StopWordTagger:
    """Takes every word but a stop word for a noun, unless its ending tells, and finds no names."""

    def __init__(self, lang: str) -> None:
        self._lang = lang

    def tag(self, texts: Sequence[str]) -> list[TaggedText]:
        return [
            TaggedText(text, [self._tokens(text, *span) for span in sentence_spans(text)], [])
            for text in texts
        ]

    def _tokens(self, text: str, start: int, end: int) -> list[Token]:
        tokens: list[Token] = []
        for found in _TOKEN.finditer(text, start, end):
            word = found["word"]
            if found["character"]:
                pos = "NOUN"
            elif not word or is_stop_word(word, self._lang):
                pos = "X"
            elif word[0].isdigit():
                pos = "NUM"
            elif word[0].isupper():
                pos = "PROPN" if tokens else "NOUN"
            else:
                pos = self._by_ending(word)
            tokens.append(Token(found.start(), found.end(), pos))
        return tokens

    def _by_ending(self, word: str) -> str:
        endings = _ENDINGS.get(self._lang)
        found = endings.search(lemma(word, self._lang)) if endings else None
        return str(found.lastgroup) if found else "NOUN"
