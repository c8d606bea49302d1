"""An item reduced to what stories are decided on. Sketching is the costly, stateless step."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, lru_cache

import msgspec
import numpy as np
import regex
from numpy.typing import NDArray
from xxhash import xxh32_intdigest

from newsloom.records import Article, Item, ItemId, Post
from newsloom.settings import StorySettings
from newsloom.stories.minhash import Hashes, signature
from newsloom.text.encoder import MOST_TOKENS, Encoder, Vectors, unit_rows
from newsloom.text.headlines import clean_title
from newsloom.text.language import language_of
from newsloom.text.links import URL
from newsloom.text.words import (
    capitalised_words,
    content_lemmas,
    is_proper_name,
    is_stop_word,
    lemma,
    words,
)

# One row for each distinct lemma, in order of `hash`; `rank` is its order of first appearance.
TERM = np.dtype([("hash", "<u4"), ("count", "<u2"), ("rank", "<u2"), ("flags", "u1")])
IN_TITLE, NAME, NUMBER = 1, 2, 4

_MOST_CHARACTERS = 20_000
_LONGEST_TITLE = 400
_LONGEST_NOTICE = 3000
_FEWEST_TITLE_LEMMAS = 3
_LEAST_TITLE_SHARE = 0.2
_FINGERPRINT_PERMUTATIONS = 64
# Editors cut wire copy from the bottom, so only the top is compared.
_FINGERPRINT_TERMS = 200
# A shorter body is too little to tell a copy, or a notice, by.
_FEWEST_BODY_TERMS = 20
# Handles at the start only address a post. Further on they are names, as hashtags are words.
_POST_MARKUP = regex.compile(r"^(?:RT\b|[\s:]|@[\w.@-]+)+|\b(?:RT|via) @[\w.@-]+|&\w+;")
_TAG = regex.compile(r"(?<!\w)[#@](\w+)(?:[.@][\w.-]+\w)?")
_TAG_JOINT = regex.compile(r"(?<=\p{Ll})(?=[\p{Lu}\d])|(?<=\p{Lu})(?=\p{Lu}\p{Ll})|_")


class Sketch(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """Stored as it is, so a change to its fields or to `TERM` needs a migration."""

    item: ItemId
    lang: str
    time: datetime
    dated: bool
    title_lemmas: tuple[str, ...]
    packed_terms: bytes
    packed_fingerprint: bytes
    shingles: int
    encoder: str | None = None
    packed_vector: bytes = b""

    @property
    def terms(self) -> NDArray[np.void]:
        return np.frombuffer(self.packed_terms, TERM)

    @property
    def fingerprint(self) -> Hashes | None:
        """The body's MinHash over its `shingles`, if it is long enough to tell a copy by."""
        return np.frombuffer(self.packed_fingerprint, "<u4") if self.shingles else None

    def vector(self, encoder: str | None) -> Vectors | None:
        """Its unit vector, if that encoder made it: those of different ones cannot be compared."""
        if encoder is None or encoder != self.encoder:
            return None
        return unit_rows(np.frombuffer(self.packed_vector, np.int8).astype(np.float32))

    def pack(self) -> bytes:
        return msgspec.msgpack.encode(self)


unpack_sketch = msgspec.msgpack.Decoder(Sketch).decode


@dataclass
class Sketcher:
    settings: StorySettings
    home_language: str = "en"

    @cached_property
    def encoder(self) -> Encoder:
        return Encoder(self.settings.encoder)

    def sketch(self, items: Sequence[Item]) -> list[Sketch]:
        langs = [language_of(item, self.home_language) for item in items]
        parts = list(map(_title_and_body, items, langs))
        rows = [row for row, lang in enumerate(langs) if self.settings.encodes(lang)]
        # The encoder works outside the GIL, so the words are counted meanwhile.
        with ThreadPoolExecutor(1) as background:
            vectors = background.submit(self._packed_vectors, [_lead(*parts[row]) for row in rows])
            sketches = list(map(_sketch_words, items, parts, langs))
        for row, vector in zip(rows, vectors.result(), strict=True):
            sketches[row] = msgspec.structs.replace(
                sketches[row], encoder=self.settings.encoder, packed_vector=vector
            )
        return sketches

    def _packed_vectors(self, leads: Sequence[str]) -> list[bytes]:
        if not leads:
            return []
        vectors = self.encoder.encode(leads)
        scaled = np.rint(127 * vectors / np.abs(vectors).max(axis=1, keepdims=True))
        return [vector.tobytes() for vector in scaled.astype(np.int8)]


def by_language(sketches: Iterable[Sketch]) -> dict[str, list[Sketch]]:
    groups = defaultdict(list)
    for sketch in sketches:
        groups[sketch.lang].append(sketch)
    return groups


def _title_and_body(item: Item, lang: str) -> tuple[str, str]:
    """A post is all title, like the headline that it is about as long as."""
    text = URL.sub(" ", item.text[:_MOST_CHARACTERS])
    if isinstance(item, Article):
        title = clean_title(item)[:_LONGEST_TITLE]
        return title, "" if _is_notice(text, title, lang) else text
    assert isinstance(item, Post)
    text = _TAG.sub(lambda tag: _TAG_JOINT.sub(" ", tag[1]), _POST_MARKUP.sub(" ", text))
    return text[:_LONGEST_TITLE].strip(), text[_LONGEST_TITLE:]


def _is_notice(body: str, title: str, lang: str) -> bool:
    """A body that hardly touches its title is a paywall or a notice, the same on every page."""
    if not body or len(body) > _LONGEST_NOTICE:
        return False
    wanted, found = set(content_lemmas(title, lang)), content_lemmas(body, lang)
    return (
        len(wanted) >= _FEWEST_TITLE_LEMMAS
        and len(found) >= _FEWEST_BODY_TERMS
        and len(wanted.intersection(found)) < _LEAST_TITLE_SHARE * len(wanted)
    )


def _lead(title: str, body: str) -> str:
    opening = " ".join(body.split(maxsplit=MOST_TOKENS)[:MOST_TOKENS])
    return f"{title}. {opening}" if title and opening else title or opening


def _sketch_words(item: Item, title_and_body: tuple[str, str], lang: str) -> Sketch:
    title, body = title_and_body
    title_words = words(title, lang)
    in_title = [found for word in title_words if (found := _term(word, lang))]
    in_body = [found for word in words(body, lang) if (found := _term(word, lang))]
    flags: dict[int, int] = {}
    for term, term_flags in dict.fromkeys(in_title + in_body):
        flags[term] = flags.get(term, 0) | term_flags
    for term, _ in in_title:
        flags[term] |= IN_TITLE
    for word in set(capitalised_words(f"{title}\n{body}")):
        if (found := _term(word, lang)) and found[0] in flags:
            flags[found[0]] |= NAME
    body_hashes = [term for term, _ in in_body]
    counts = Counter(body_hashes + [term for term, _ in in_title])
    terms = sorted((term, counts[term], rank, flags[term]) for rank, term in enumerate(flags))
    shingles = _shingles(body_hashes)
    return Sketch(
        item=item.id,
        lang=lang,
        time=item.time,
        dated=item.published is not None,
        title_lemmas=tuple(lemma(word, lang) for word in title_words if _term(word, lang)),
        packed_terms=np.array(terms, TERM).tobytes(),
        packed_fingerprint=(
            signature(shingles, _FINGERPRINT_PERMUTATIONS).astype("<u4").tobytes()
            if len(shingles)
            else b""
        ),
        shingles=len(shingles),
    )


def _shingles(terms: list[int]) -> Hashes:
    """A hash for each run of three terms."""
    top = np.array(terms[:_FINGERPRINT_TERMS], np.uint32)
    if len(top) < _FEWEST_BODY_TERMS:
        return top[:0]
    return np.unique(top[:-2] * np.uint32(961) + top[1:-1] * np.uint32(31) + top[2:])


@lru_cache(maxsize=200_000)
def _term(word: str, lang: str) -> tuple[int, int] | None:
    """The hash of the word's lemma and the flags that it has anywhere; None for a stop word."""
    if word[0].isdigit():
        flags = NUMBER
    elif is_stop_word(word, lang):
        return None
    else:
        flags = NAME if is_proper_name(word, lang) else 0
    return xxh32_intdigest(lemma(word, lang).encode(errors="replace")), flags
