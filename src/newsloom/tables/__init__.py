"""The one reader and writer of users' tables. See docs/tables.md."""

from newsloom.tables.items import ItemRow, ItemTable, read_articles, read_items
from newsloom.tables.options import ReadOptions
from newsloom.tables.refusals import Refusal, TableError
from newsloom.tables.table import Row, Table, read_table
from newsloom.tables.workbook_writing import write_workbook
from newsloom.tables.writing import TableFormat, write_table

__all__ = [
    "ItemRow",
    "ItemTable",
    "ReadOptions",
    "Refusal",
    "Row",
    "Table",
    "TableError",
    "TableFormat",
    "read_articles",
    "read_items",
    "read_table",
    "write_table",
    "write_workbook",
]
