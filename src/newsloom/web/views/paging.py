"""Long lists, a page at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from http import HTTPStatus
from itertools import islice
from typing import Generic, TypeVar

from fastapi import HTTPException

_Entry = TypeVar("_Entry")
_Loaded = TypeVar("_Loaded")

_FIRST_BATCH, _LARGEST_BATCH = 40, 2000


@dataclass(frozen=True, slots=True)
class Page(Generic[_Entry]):
    entries: Sequence[_Entry]
    number: int
    size: int
    has_next: bool

    def last(self, total: int) -> int:
        """The number of the last page of a list with so many entries."""
        return -(-total // self.size)

    def load(self, read: Callable[[Sequence[_Entry]], Sequence[_Loaded]]) -> "Page[_Loaded]":
        return Page(read(self.entries), self.number, self.size, self.has_next)

    def each(self, change: Callable[[_Entry], _Loaded]) -> "Page[_Loaded]":
        return self.load(lambda entries: list(map(change, entries)))


def fetch_page(
    number: int, size: int, fetch: Callable[[int, int], Sequence[_Entry]]
) -> Page[_Entry]:
    """A page of what `fetch(limit, offset)` lists. Only the first page may be empty."""
    # One entry too many shows that there is a next page, without counting the whole list.
    entries = fetch(size + 1, (number - 1) * size)
    if number > 1 and not entries:
        raise HTTPException(HTTPStatus.NOT_FOUND, f"The list ends before page {number}.")
    return Page(entries[:size], number, size, has_next=len(entries) > size)


def page_of(entries: Iterable[_Entry], number: int, size: int) -> Page[_Entry]:
    return fetch_page(
        number, size, lambda limit, offset: [*islice(entries, offset, offset + limit)]
    )


def in_batches(fetch: Callable[[int, int], Sequence[_Entry]]) -> Iterator[Sequence[_Entry]]:
    """All that `fetch(limit, offset)` lists, for a list that is filtered before it is paged."""
    limit, offset = _FIRST_BATCH, 0
    while len(batch := fetch(limit, offset)) == limit:
        yield batch
        limit, offset = min(2 * limit, _LARGEST_BATCH), offset + limit
    yield batch
