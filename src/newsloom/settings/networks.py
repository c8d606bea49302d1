"""The addresses of the social networks, and the user's keys to them."""

from newsloom.settings.section import Section


class NetworkSettings(Section):
    pass
