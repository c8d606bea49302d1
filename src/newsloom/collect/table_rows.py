"""A table's rows under the ids that the same items have when they are collected."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from newsloom.collect.files import SavedFile
from newsloom.collect.formats.posts.post_urls import id_on_network
from newsloom.identity import is_item_id
from newsloom.records import Item, Kind, Post
from newsloom.tables import ItemRow, ItemTable, Refusal, read_items, read_table

_OWN_ID = "newsloom_id"
_ONLY_IN_OWN_EXPORTS = "collected_from"


def open_table(file: SavedFile, kind: Kind | None, now: datetime) -> ItemTable:
    options = file.options
    if options.columns or not _is_own_export(file):
        return read_items(file.path, kind=kind, first_seen=now, options=options)
    options = replace(options, columns={_OWN_ID: "id"})
    return read_items(file.path, kind=kind, first_seen=now, options=options, also=[_OWN_ID])


def items_of(table: ItemTable) -> Iterator[Item | Refusal]:
    return (_item(row) if isinstance(row, ItemRow) else row for row in table)


def _is_own_export(file: SavedFile) -> bool:
    if _ONLY_IN_OWN_EXPORTS.encode() not in file.head():
        return False
    return {"id", _ONLY_IN_OWN_EXPORTS} <= set(
        read_table(file.path, (), options=file.options).names
    )


def _item(row: ItemRow) -> Item:
    id = row.extra.get(_OWN_ID)
    if not (id and is_item_id(id)):
        id = id_on_network(row.item) if isinstance(row.item, Post) else None
    return replace(row.item, id=id) if id else row.item
