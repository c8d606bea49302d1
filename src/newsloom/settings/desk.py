"""Who may reach the desk, and at what address."""

from newsloom.settings.section import Section


class DeskSettings(Section):
    pass
