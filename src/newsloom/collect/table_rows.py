"""A table's rows under the ids that the same items have when they are collected."""

from collections.abc import Iterator
from dataclasses import replace

from newsloom.collect.formats.posts.post_urls import id_on_network
from newsloom.identity import is_item_id
from newsloom.records import Item, Post
from newsloom.tables import ItemRow, ItemTable, Refusal
from newsloom.tables.cells import as_id

_ONLY_IN_OWN_EXPORTS = "collected_from"


def items_of(table: ItemTable) -> Iterator[Item | Refusal]:
    return (_item(row) if isinstance(row, ItemRow) else row for row in table)


def _item(row: ItemRow) -> Item:
    record = row.cells.record
    id = as_id(record.get("id")) if _ONLY_IN_OWN_EXPORTS in record else None
    if not (id and is_item_id(id)):
        id = id_on_network(row.item) if isinstance(row.item, Post) else None
    return replace(row.item, id=id) if id else row.item
