"""How one browser shows the desk. They are kept in a cookie."""

from typing import Literal, Self
from urllib.parse import parse_qsl, urlencode
from zoneinfo import ZoneInfo

from pydantic import ValidationError

from newsloom.web.views.fields import Fields

COOKIE = "newsloom_preferences"


class Preferences(Fields):
    zone: ZoneInfo | None = None
    theme: Literal["system", "light", "dark"] = "system"
    keys: Literal["on", "off"] = "on"

    @classmethod
    def from_cookie(cls, cookie: str) -> Self:
        try:
            return cls.model_validate(dict(parse_qsl(cookie)))
        except (ValidationError, OSError):
            return cls()

    def as_cookie(self) -> str:
        return urlencode(self.model_dump(exclude_defaults=True))
