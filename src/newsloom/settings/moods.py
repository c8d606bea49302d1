"""Where a desk's moods come from."""

from newsloom.settings.section import Section


class MoodSettings(Section):
    pass
