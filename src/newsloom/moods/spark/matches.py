"""Bringing to each block the posting lists of its own features, and no others.

A list travels once to each block that needs it, however many of the block's posts share the
feature. No vector travels with a pair of posts.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from pyspark import RDD

from newsloom.moods.arrays import Ints, Keys, Longs, kernel
from newsloom.moods.lists import Postings, join_postings
from newsloom.moods.reference import Cards
from newsloom.moods.spark.blocks import exchange, key_ranges, with_numbers


class Piece(NamedTuple):
    """Some posting lists, with the cards and the rows in the table of the posts in them."""

    postings: Postings
    cards: Cards
    rows: Longs

    def only(self, keys: Keys) -> "Piece":
        postings = self.postings.only(keys)
        posts = np.empty(len(postings.lists.items), np.int64)
        posts = posts[: _renumber(postings.lists.items, np.zeros(len(self.rows), np.int32), posts)]
        return Piece(postings, self.cards.of(posts), self.rows[posts])


class Party(NamedTuple):
    """A block's own piece of the index, and its part in the exchange."""

    piece: Piece
    teaches: bool
    asks: bool


class _Request(NamedTuple):
    block: int
    keys: Keys


def fetch_matches(parties: RDD[Party]) -> RDD[list[Piece]]:
    parts = parties.getNumPartitions()

    def send(numbered: tuple[int, Party]) -> Iterator[tuple[int, Piece | _Request]]:
        number, (piece, teaches, asks) = numbered
        for part, span in key_ranges(piece.postings.keys, parts):
            keys = piece.postings.keys[span]
            if teaches:
                yield part, piece.only(keys)
            if asks:
                yield part, _Request(number, keys)

    def answer(received: list[Piece | _Request]) -> Iterator[tuple[int, Piece]]:
        if pieces := [each for each in received if isinstance(each, Piece)]:
            merged = merge(pieces)
            requests = (each for each in received if isinstance(each, _Request))
            yield from ((request.block, merged.only(request.keys)) for request in requests)

    return exchange(exchange(with_numbers(parties).flatMap(send), parts).flatMap(answer), parts)


def merge(pieces: Sequence[Piece]) -> Piece:
    """One list for each key, and one card for each post."""
    rows, numbers = np.unique(np.concatenate([each.rows for each in pieces]), return_inverse=True)
    columns = [
        np.empty((len(rows), *each.shape[1:]), each.dtype) for each in pieces[0].cards.columns
    ]
    renumbered, first = [], 0
    for (keys, lists), own_cards, own_rows in pieces:
        own = numbers[first : first + len(own_rows)].astype(np.int32)
        first += len(own_rows)
        for column, own_column in zip(columns, own_cards.columns, strict=True):
            column[own] = own_column
        renumbered.append(Postings(keys, lists._replace(items=own[lists.items])))
    keys, lists = join_postings(renumbered)
    order = np.argsort(keys, kind="stable")
    lists = lists.rows(order)
    keys, firsts = np.unique(keys[order], return_index=True)
    lists = lists._replace(starts=lists.starts[np.append(firsts, len(order))])
    return Piece(Postings(keys, lists), Cards(*columns), rows)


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
