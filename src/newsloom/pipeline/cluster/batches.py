"""The message that a stage's queue carries."""

from collections.abc import Sequence
from typing import Literal

import msgspec

from newsloom.records import ItemId


class _Batch(msgspec.Struct):
    format: Literal[1]
    items: Sequence[ItemId]


def pack_batch(ids: Sequence[ItemId]) -> bytes:
    return msgspec.json.encode(_Batch(1, ids))


def unpack_batch(body: bytes) -> Sequence[ItemId]:
    """A message that cannot be read is dropped. If it stood for items, they are sent again."""
    try:
        return msgspec.json.decode(body, type=_Batch).items
    except ValueError:
        return ()
