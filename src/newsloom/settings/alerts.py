"""Where alerts go."""

from newsloom.settings.section import Section


class AlertSettings(Section):
    pass
