"""The errors whose message is written for the user."""


class NewsloomError(Exception):
    """Something the user can put right. The message names the thing, the cause and the way out."""


class ModelError(NewsloomError):
    """A model is missing, damaged or of a format that this release does not know."""
