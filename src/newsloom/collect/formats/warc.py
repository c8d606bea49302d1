"""The HTML pages in a web archive."""

import io
from collections.abc import Iterator
from contextlib import redirect_stderr
from dataclasses import dataclass
from email.message import Message
from typing import IO, Any

from newsloom.collect.errors import SourceError
from newsloom.collect.formats.markup import MAX_MEGABYTES, PAGE_TYPES, root_of

_DAMAGED = "The archive is cut short or damaged here, and the rest of it cannot be read."


@dataclass(frozen=True, slots=True)
class Capture:
    """`number` counts the archive's records from 1. A page over the limit of size has no `body`."""

    number: int
    url: str
    charset: str | None
    body: bytes | None


def captures_in(stream: IO[bytes]) -> Iterator[Capture]:
    """Raises `SourceError` where the archive breaks off."""
    captures = _captures_in(stream)
    while True:
        # The library prints its own complaints about damage, and has no switch for them.
        with redirect_stderr(io.StringIO()):
            capture = next(captures, None)
        if capture is None:
            return
        yield capture


def _captures_in(stream: IO[bytes]) -> Iterator[Capture]:
    from warcio.archiveiterator import ArchiveIterator
    from warcio.exceptions import ArchiveLoadFailed
    from warcio.statusandheaders import StatusAndHeadersParserException

    try:
        for number, record in enumerate(ArchiveIterator(stream), start=1):
            capture = _capture(number, record)
            while record.raw_stream.read(1 << 16):
                pass
            if record.length is None or record.raw_stream.tell() < record.length:
                raise SourceError(_DAMAGED)
            if capture:
                yield capture
    # The library meets a record that lacks a header it needs with an AttributeError.
    except (ArchiveLoadFailed, StatusAndHeadersParserException, AttributeError):
        raise SourceError(_DAMAGED) from None


def _capture(number: int, record: Any) -> Capture | None:
    http = record.http_headers
    if record.rec_type == "response" and http and http.get_statuscode() == "200":
        declared = http.get_header("Content-Type")
    elif record.rec_type == "resource":
        declared = record.content_type
    else:
        return None
    header = Message()
    header["Content-Type"] = declared or "application/octet-stream"
    if header.get_content_type() not in PAGE_TYPES:
        return None
    limit = MAX_MEGABYTES * 1_000_000
    body = record.content_stream().read(limit + 1)
    if "html" not in header.get_content_type() and root_of(body) != "html":
        return None
    url = record.rec_headers.get_header("WARC-Target-URI") or ""
    return Capture(number, url, header.get_content_charset(), body if len(body) <= limit else None)
