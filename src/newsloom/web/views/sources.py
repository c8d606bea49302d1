"""Sources as they may be shown, and files as they are uploaded."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Literal, Self, TypeAlias

from fastapi import UploadFile
from pydantic import Field

from newsloom.collect import Health, health_of
from newsloom.credentials import display_url
from newsloom.dates import DateOrder
from newsloom.errors import NewsloomError
from newsloom.records import Kind, Source
from newsloom.records.sources import Target
from newsloom.tables import ReadOptions
from newsloom.web.uploads import Upload, file_name
from newsloom.web.views.fields import Fields, Words
from newsloom.web.visits import Visit

Address: TypeAlias = Annotated[str, Field(min_length=1, max_length=4000)]

_WORST_FIRST = ("failing", "overdue", "resting")
_KINDS: dict[str | None, Kind] = {"articles": "article", "posts": "post"}


@dataclass(frozen=True, slots=True)
class SourceReport:
    """`url` has no login, and its keys are masked. Only a source on a network has a `target`."""

    url: str
    title: str | None
    kind: str
    target: Target | None
    folder: str | None
    health: Health

    @classmethod
    def of(cls, source: Source, now: datetime) -> Self:
        url, health = display_url(source.url), health_of(source, now)
        return cls(url, source.title, source.kind, source.target, source.folder, health)


class ImportRequest(Fields):
    """The options are those of `newsloom import`."""

    file: UploadFile
    kind: Literal["articles", "posts"] | None = None
    columns: Annotated[Words, Field(description="Such as `text=msg, published=when`.")] = ""
    date_order: DateOrder | None = None
    timezone: Words | None = None
    encoding: Words | None = None
    sheet: Words | None = None


def list_sources(visit: Visit) -> list[SourceReport]:
    """Those in trouble first, then by folder and name."""

    def place(report: SourceReport) -> tuple[int, str, str]:
        state = report.health.state
        trouble = _WORST_FIRST.index(state) if state in _WORST_FIRST else len(_WORST_FIRST)
        return trouble, report.folder or "", (report.title or report.url).casefold()

    return sorted((SourceReport.of(each, visit.now) for each in visit.store.sources()), key=place)


def start_import(visit: Visit, request: ImportRequest) -> Upload:
    options = ReadOptions(
        columns=dict(map(_column, filter(str.strip, request.columns.split(",")))),
        date_order=request.date_order,
        timezone=request.timezone,
        encoding=request.encoding,
        sheet=request.sheet,
    )
    upload = Upload(file_name(request.file.filename), visit.caller.name, visit.now)
    visit.desk.uploads.start(upload, request.file.file, _KINDS.get(request.kind), options)
    return upload


def _column(pair: str) -> tuple[str, str]:
    field, equals, name = map(str.strip, pair.partition("="))
    if not equals:
        raise NewsloomError(f"The column “{field}” names no field. Write it as text={field}.")
    return field.lower(), name
