"""A cell of any format as the text, flag, id, links or language that it stands for."""

import json
import re
import unicodedata
from datetime import date, datetime, time
from functools import lru_cache

from newsloom.tables.guarding import NULL_SPELLINGS
from newsloom.tables.refusals import excerpt

_CONTROL_CODES = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\ufeff]")
_LONE_SURROGATE = re.compile(r"[\ud800-\udfff]")
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\ufeff\ud800-\udfff]")
_NO_VALUE = NULL_SPELLINGS | {"None", "none", "-", "undefined"}
_WHOLE_NUMBER = re.compile(r"""(\d+)\.0+|="(\d+)"|'(\d+)""")
_GROUPED_NUMBER = re.compile(r"\d{1,3}([ ,.'])\d{3}(\1\d{3})+")
_ROUNDED_NUMBER = re.compile(r"\d([.,]\d+)?[eE]\+\d+")
_LINK_SEPARATOR = re.compile(r"""[,;|]?[\s"]+|[,;|](?=https?://)""")
_FLAGS = dict.fromkeys(("true", "t", "yes", "y", "1", "x", "wahr", "vrai"), True) | dict.fromkeys(
    ("false", "f", "no", "n", "0", "falsch", "faux"), False
)


def as_text(cell: object) -> str | None:
    """The cell as trimmed NFC text that can be stored and printed, or None if it is empty."""
    if cell is None:
        return None
    text = cell if type(cell) is str else _spell(cell)
    if not text.isprintable():
        text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
        if _UNPRINTABLE.search(text):
            text = _LONE_SURROGATE.sub("\ufffd", _CONTROL_CODES.sub("", text))
    return unicodedata.normalize("NFC", text).strip() or None


def as_written(cell: object) -> str | None:
    """A text cell in which offsets hold: what `as_text` drops is blanked, and nothing moves."""
    if not isinstance(cell, str):
        return None
    return _LONE_SURROGATE.sub("\ufffd", _CONTROL_CODES.sub(lambda code: " " * len(code[0]), cell))


def as_name(cell: object) -> str | None:
    """A short value on one line, in which `None` and its like are no name."""
    text = cell if type(cell) is str and cell.isascii() and cell.isprintable() else as_text(cell)
    name = text and " ".join(text.split())
    return name if name and name not in _NO_VALUE else None


def as_id(cell: object) -> str | None:
    """An id without what spreadsheets add, as in `12.0`, `="12"`, `'12` and `1,234,567`."""
    if not (name := as_name(cell)) or name.isalnum():
        return name
    if grouped := _GROUPED_NUMBER.fullmatch(name):
        return name.replace(grouped[1], "")
    number = _WHOLE_NUMBER.fullmatch(name)
    return "".join(number.groups("")) if number else name


def as_reference(cell: object) -> str | None:
    """Another row's id. One rounded to 1.23457E+18 could be any of many, so it is none."""
    name = as_id(cell)
    return None if not name or name == "0" or _ROUNDED_NUMBER.fullmatch(name) else name


def as_flag(cell: object, field: str) -> bool:
    word = as_id(cell)
    if word and word.lower() not in _FLAGS:
        raise ValueError(
            f"{field} is {excerpt(word)}, not true or false. "
            f"Pass --column {field}= to leave the column out."
        )
    return bool(word and _FLAGS[word.lower()])


def as_links(cell: object) -> tuple[str, ...]:
    """The links of a list, of a list spelled in JSON or Python, or of a delimited string."""
    if not (text := as_name(cell)):
        return ()
    if text.startswith("["):
        text = re.sub(r"""(^|[\[ ,])'|'(?=[,\]}])""", " ", text.replace("\\/", "/"))[1:-1]
    links = (link for link in _LINK_SEPARATOR.split(text) if "." in link and "/" in link)
    return tuple(dict.fromkeys(links))


def as_language(cell: object) -> str | None:
    """The ISO 639-1 code for `en-US`, `EN`, `eng` or `English`; None for anything else."""
    return _language_code(cell[:40]) if isinstance(cell, str) else None


@lru_cache(maxsize=1024)
def _language_code(text: str) -> str | None:
    import langcodes
    from stop_words import LANGUAGE_MAPPING

    codes_by_name: dict[str, str] = {name: code for code, name in LANGUAGE_MAPPING.items()}
    word = re.split(r"[\W_]", unicodedata.normalize("NFKC", as_name(text) or "und").lower())[0]
    tag = codes_by_name.get(word, word)
    if not langcodes.tag_is_valid(tag):
        return None
    # langcodes turns Tagalog into Filipino, which has no two-letter code.
    codes = (langcodes.get(tag).prefer_macrolanguage().language, tag)
    return next((code for code in codes if code and len(code) == 2), None)


def _spell(cell: object) -> str:
    match cell:
        case bool():
            return "true" if cell else "false"
        case float():
            if cell != cell:
                return ""
            # Past 2**53 a float has lost digits, which its exponent should go on showing.
            return str(int(cell)) if cell.is_integer() and abs(cell) < 2**53 else repr(cell)
        case datetime() if cell.tzinfo is None and cell.time() == time.min:
            # Spreadsheets and data frames store a plain date as its midnight.
            return cell.date().isoformat()
        case date() | time():
            return cell.isoformat()
        case bytes():
            return cell.decode(errors="replace")
        case list() | dict():
            return json.dumps(cell, ensure_ascii=False, default=_spell) if cell else ""
    return str(cell)
