"""The terms by which the SVM sees a text: words, pairs of words, stems and faces."""

import html
import re
from functools import lru_cache
from itertools import pairwise

from newsloom.sentiment.faces import FACE, face_of
from newsloom.text.links import URL

_TOKEN = re.compile(rf"@\w[\w.@-]*|{FACE.pattern}|\w+(?:['’`*]+\w+)*|\*\*+|\.\.+|[^\w\s#]")
_CAMEL_HASHTAG = re.compile(r"#\w+")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_DRAWN_OUT = re.compile(r"(.)\1\1+")
_NEGATIONS = frozenset(
    "not no never nothing nobody none neither nor without hardly cannot cant wont dont doesnt "
    "didnt isnt arent wasnt werent aint hasnt havent hadnt couldnt shouldnt wouldnt".split()
)
_CLAUSE_ENDS = frozenset([*".,;:!?()", "..", "but", "and", "because"])
_NEGATION_REACH = 3
_STEM_LENGTH = 5


def tokens_of(text: str) -> list[str]:
    """Words, faces and punctuation as written. `#NotMyMayor` is three words."""
    text = URL.sub(" ", html.unescape(text))
    text = _CAMEL_HASHTAG.sub(lambda tag: _HUMP.sub(" ", tag[0]), text)
    return _TOKEN.findall(text)


@lru_cache(maxsize=2**16)
def normal_form(token: str) -> str:
    if face := face_of(token):
        return face
    if token.startswith("@"):
        return "@"
    if token.isdigit():
        return "0"
    return _DRAWN_OUT.sub(r"\1\1", re.sub("['’`]", "", token.lower())) or "'"


def terms_of(text: str) -> set[str]:
    words = list(map(normal_form, tokens_of(text)))
    terms = set(map(" ".join, pairwise(words)))
    if not _NEGATIONS.isdisjoint(words):
        words = _mark_negated(words)
    terms.update(words)
    terms.update([word[:_STEM_LENGTH] + "~" for word in words if len(word) >= _STEM_LENGTH])
    return terms


def _mark_negated(words: list[str]) -> list[str]:
    """`good` in "not very good" becomes `¬good`, a term with a weight of its own."""
    marked = []
    reach = 0
    for word in words:
        if word in _CLAUSE_ENDS:
            reach = 0
        marked.append(f"¬{word}" if reach and word.isalpha() else word)
        reach = _NEGATION_REACH if word in _NEGATIONS else max(reach - 1, 0)
    return marked
