"""Why a source or page could not be read. No message holds a URL's credentials."""

from datetime import timedelta

from newsloom.errors import NewsloomError


class SourceError(NewsloomError):
    """Something could not be fetched or understood."""


class NotAFeedError(SourceError):
    """The document is something else than RSS or Atom."""


class StalledError(SourceError):
    """The server did not finish its answer in time."""


class StatusError(SourceError):
    """The server answered with an error, and perhaps said how long to stay away."""

    def __init__(self, message: str, status: int, retry_after: timedelta | None) -> None:
        super().__init__(message)
        self.status = status
        self.retry_after = retry_after
