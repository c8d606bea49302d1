"""How much a table may hold. docs/tables.md states each of these."""

MAX_ROW_CHARACTERS = 5_000_000
MAX_COLUMNS = 16_384
MAX_NESTING = 50
# A JSON document and a workbook are parsed whole; the other formats are streamed.
MAX_UNSTREAMED_BYTES = 250_000_000
# Prose packs about 3 to 1, and repetitive exports rarely pass 100.
MAX_PACKING_RATIO = 500
BYTES_AT_ANY_RATIO = 20_000_000
HEADER_SEARCH_ROWS = 50
# Excel's own limit.
MAX_SHEET_ROWS = 1_048_576


def is_bomb(packed: int, unpacked: int) -> bool:
    return unpacked > max(packed * MAX_PACKING_RATIO, BYTES_AT_ANY_RATIO)
