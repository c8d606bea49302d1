"""Retention and logs."""

from typing import Literal

from pydantic import Field

from newsloom.settings.section import Section


class OperationSettings(Section):
    keep_days: int | None = Field(default=None, ge=1, le=36_500)
    log_format: Literal["text", "json"] = "text"
