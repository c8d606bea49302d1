"""An item reduced to what stories are decided on. Sketching is the costly, stateless step."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

import msgspec
import numpy as np
from numpy.typing import NDArray

from newsloom.records import Item, ItemId
from newsloom.settings import StorySettings
from newsloom.stories.minhash import Hashes, signature
from newsloom.stories.wording import TERM, Wording, wording_of
from newsloom.text.encoder import Encoder, Vectors, unit_rows
from newsloom.text.language import language_of

_FINGERPRINT_PERMUTATIONS = 64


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
        wordings = list(map(wording_of, items, langs))
        rows = [row for row, lang in enumerate(langs) if self.settings.encodes(lang)]
        # The encoder works outside the GIL, so the words are counted meanwhile.
        with ThreadPoolExecutor(1) as background:
            vectors = background.submit(self._packed_vectors, [wordings[row].lead for row in rows])
            sketches = list(map(_without_vector, items, wordings))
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


def _without_vector(item: Item, wording: Wording) -> Sketch:
    shingles, fingerprint = wording.shingles, b""
    if len(shingles):
        fingerprint = signature(shingles, _FINGERPRINT_PERMUTATIONS).astype("<u4").tobytes()
    return Sketch(
        item=item.id,
        lang=wording.lang,
        time=item.time,
        dated=item.published is not None,
        title_lemmas=wording.title_lemmas,
        packed_terms=wording.terms.tobytes(),
        packed_fingerprint=fingerprint,
        shingles=len(shingles),
    )
