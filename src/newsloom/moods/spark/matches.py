"""Bringing to each block the posting lists of its own features, and no others.

A list travels once to each block that needs it, however many of the block's posts share the
feature. No vector travels with a pair of posts.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from pyspark import RDD

from newsloom.moods.numeric.arrays import Ints, Keys, Longs
from newsloom.moods.numeric.kernels import kernel
from newsloom.moods.numeric.lists import Postings, join_postings
from newsloom.moods.spark.blocks import exchange, key_ranges, with_numbers
from newsloom.moods.steps.reference import Attributes


class Piece(NamedTuple):
    """Some posting lists, with the attributes and the rows in the table of the posts in them."""

    postings: Postings
    attributes: Attributes
    rows: Longs

    def only(self, keys: Keys) -> "Piece":
        postings = self.postings.only(keys)
        posts = np.empty(len(postings.lists.items), np.int64)
        posts = posts[: _renumber(postings.lists.items, np.zeros(len(self.rows), np.int32), posts)]
        return Piece(postings, self.attributes.take(posts), self.rows[posts])


class BlockPiece(NamedTuple):
    """A reference block offers its piece of the index, and a query block asks for its keys."""

    piece: Piece
    is_reference: bool
    is_query: bool


class _Request(NamedTuple):
    block: int
    keys: Keys


def fetch_matches(own_pieces: RDD[BlockPiece]) -> RDD[list[Piece]]:
    parts = own_pieces.getNumPartitions()

    def send(numbered: tuple[int, BlockPiece]) -> Iterator[tuple[int, Piece | _Request]]:
        number, (piece, is_reference, is_query) = numbered
        for part, span in key_ranges(piece.postings.keys, parts):
            keys = piece.postings.keys[span]
            if is_reference:
                yield part, piece.only(keys)
            if is_query:
                yield part, _Request(number, keys)

    def answer(received: list[Piece | _Request]) -> Iterator[tuple[int, Piece]]:
        if pieces := [each for each in received if isinstance(each, Piece)]:
            merged = merge(pieces)
            requests = (each for each in received if isinstance(each, _Request))
            yield from ((request.block, merged.only(request.keys)) for request in requests)

    return exchange(exchange(with_numbers(own_pieces).flatMap(send), parts).flatMap(answer), parts)


def merge(pieces: Sequence[Piece]) -> Piece:
    """One list for each key, and one record of attributes for each post."""
    rows, firsts, numbers = np.unique(
        np.concatenate([each.rows for each in pieces]), return_index=True, return_inverse=True
    )
    attributes = np.concatenate([each.attributes for each in pieces]).take(firsts)
    renumbered, first = [], 0
    for (keys, lists), _, own_rows in pieces:
        own = numbers[first : first + len(own_rows)].astype(np.int32)
        first += len(own_rows)
        renumbered.append(Postings(keys, lists._replace(items=own[lists.items])))
    keys, lists = join_postings(renumbered)
    order = np.argsort(keys, kind="stable")
    lists = lists.rows(order)
    keys, firsts = np.unique(keys[order], return_index=True)
    lists = lists._replace(starts=lists.starts[np.append(firsts, len(order))])
    return Piece(Postings(keys, lists), attributes, rows)


@kernel
def _renumber(items: Ints, numbers: Ints, old_items: Longs) -> int:
    """Numbers the items from 0 as they come, and returns how many different ones there are."""
    count = 0
    for at in range(len(items)):
        if not numbers[items[at]]:
            old_items[count] = items[at]
            count += 1
            numbers[items[at]] = count
        items[at] = numbers[items[at]] - 1
    return count
