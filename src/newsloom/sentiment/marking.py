"""Spelling a passage for the encoder: plain words, and the target between two marks.

An encoder's weights fit only the spelling that it was trained on: a change here is a new format.
"""

import html

import regex

from newsloom.sentiment.faces import face_of
from newsloom.sentiment.passages import Passage
from newsloom.text.links import URL

OPENING_MARK, CLOSING_MARK = "«", "»"
# The target must be among the tokens that the encoder reads, however long the text.
_WORDS_BEFORE_TARGET = 48

_HANDLES = regex.compile(r"(?:(?<!\w)@\w[\w.@-]*\s*)+")
_HASHTAG = regex.compile(r"#(\w+)")
_CAMEL_CASE_BREAK = regex.compile(r"(?<=\p{Ll})(?=\p{Lu})|_")
_PICTURES = regex.compile(r"[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{RI}\ufe0f\u200d]+")
_REPEATED_LETTER = regex.compile(r"(\D)\1{3,}")
_QUOTES = str.maketrans("«»“”‘’", '""""\'\'')


def marked(passage: Passage) -> str:
    if passage.target is None:
        return _plain(passage.text)
    start, end = passage.target
    before = _plain(passage.text[:start]).split()[-_WORDS_BEFORE_TARGET:]
    target = _plain(passage.text[start:end].lstrip("@"))
    return " ".join([*before, OPENING_MARK, target, CLOSING_MARK, _plain(passage.text[end:])])


def _plain(text: str) -> str:
    text = URL.sub(" ", html.unescape(text)).translate(_QUOTES)
    text = _HANDLES.sub("@ ", text)
    text = _HASHTAG.sub(lambda tag: "# " + _CAMEL_CASE_BREAK.sub(" ", tag[1]), text)
    text = _PICTURES.sub(_as_emoticons, text)
    return " ".join(_REPEATED_LETTER.sub(r"\1\1\1", text).split())


def _as_emoticons(pictures: "regex.Match[str]") -> str:
    # BERT's vocabularies have no emoji, and would lose the word that one is attached to.
    faces = dict.fromkeys(face for picture in pictures[0] if (face := face_of(picture)))
    return f" {' '.join(faces)} "
