"""Where alerts go."""

from pydantic import Field, SecretStr

from newsloom.settings.section import Section


class AlertSettings(Section):
    destinations: tuple[SecretStr, ...] = ()
    messages_per_hour: int = Field(default=20, ge=1, le=1000)
