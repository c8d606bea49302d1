"""What a user can tell the reader when a file does not speak for itself."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, tzinfo
from zoneinfo import ZoneInfo

from newsloom.dates import DateOrder
from newsloom.tables.refusals import TableError


@dataclass(frozen=True, slots=True, kw_only=True)
class ReadOptions:
    """`columns` maps a field to the name of its column, or to "" to leave the field unread.

    `timezone` is the IANA zone of times that name none; `sheet` is a workbook's sheet.
    `on_guess` gets the message that a file is read in a guessed code page.
    """

    columns: Mapping[str, str] = field(default_factory=dict)
    date_order: DateOrder | None = None
    timezone: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    on_guess: Callable[[str], object] = logging.getLogger(__name__).warning

    def zone(self) -> tzinfo:
        try:
            return ZoneInfo(self.timezone) if self.timezone else UTC
        except (KeyError, ValueError, OSError) as error:
            raise TableError(
                f"There is no time zone {self.timezone!r}. "
                "Pass a name such as --timezone Europe/Berlin."
            ) from error


DEFAULT_OPTIONS = ReadOptions()
