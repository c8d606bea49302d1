"""MinHash signatures, and the banded index that finds alike ones (locality-sensitive hashing)."""

from collections import Counter
from collections.abc import Iterator
from typing import Generic, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

Hashes: TypeAlias = NDArray[np.uint32]
Key = TypeVar("Key")

MOST_PERMUTATIONS = 128
# Signatures are stored, so these come from a fixed hash and not from a generator that may change.
_MULTIPLIERS, _OFFSETS = np.array(
    [[xxh3_64_intdigest(bytes([row, n])) | 1 for n in range(MOST_PERMUTATIONS)] for row in (0, 1)],
    np.uint64,
)


def signature(members: Hashes, permutations: int) -> Hashes:
    """Two sets' signatures agree in a share of places that estimates their Jaccard similarity."""
    permuted = members[:, None] * _MULTIPLIERS[:permutations] + _OFFSETS[:permutations]
    return np.asarray(permuted.min(axis=0) >> np.uint64(32), np.uint32)


class BandIndex(Generic[Key]):
    """Finds the signatures that equal a given one in a whole band of `rows` places."""

    def __init__(self, rows: int, bucket_size: int) -> None:
        self._rows = rows
        self._bucket_size = bucket_size
        self._buckets: dict[int, list[Key]] = {}

    def add(self, key: Key, signature: Hashes) -> None:
        for band in self._bands(signature):
            bucket = self._buckets.setdefault(band, [])
            bucket.append(key)
            # A band that very many share says little, and would make every query slow.
            del bucket[: -self._bucket_size]

    def remove(self, key: Key, signature: Hashes) -> None:
        for band in self._bands(signature):
            bucket = self._buckets.get(band, [])
            if key in bucket:
                bucket.remove(key)
                if not bucket:
                    del self._buckets[band]

    def query(self, signature: Hashes) -> list[Key]:
        """Those that share the most bands come first."""
        shared: Counter[Key] = Counter()
        for band in self._bands(signature):
            shared.update(self._buckets.get(band, ()))
        return [key for key, _ in shared.most_common()]

    def _bands(self, signature: Hashes) -> Iterator[int]:
        bands = signature.reshape(-1, self._rows).tolist()
        return (hash((number, *band)) for number, band in enumerate(bands))
