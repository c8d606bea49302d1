"""Which models judge tone, and where they run."""

from newsloom.settings.section import Section


class SentimentSettings(Section):
    pass
