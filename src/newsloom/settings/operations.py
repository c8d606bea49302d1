"""Retention and logs."""

from newsloom.settings.section import Section


class OperationSettings(Section):
    pass
