"""Why a source or page could not be read. No message holds a URL's credentials."""

import logging
import traceback
from datetime import timedelta

from newsloom.credentials import display_url
from newsloom.errors import NewsloomError

logger = logging.getLogger(__name__)


class SourceError(NewsloomError):
    """Something could not be fetched or understood.

    A `passing` cause may be gone at the next try. `retry_after` is how long to stay away.
    """

    def __init__(
        self, message: str, *, passing: bool = False, retry_after: timedelta | None = None
    ) -> None:
        super().__init__(message)
        self.passing = passing
        self.retry_after = retry_after


class NotAFeedError(SourceError):
    """The document is something other than a feed or a news sitemap."""


class StalledError(SourceError):
    """The server did not finish its answer in time."""


class UnreachedError(SourceError):
    """No connection could be made, so the server has not seen the request."""


class RestingError(SourceError):
    """No request was made, because the host is being left alone."""


class CrawlDelayError(RestingError):
    """No request was made, because the host's robots.txt asks for more time between them."""


class StatusError(SourceError):
    """The server answered with an error."""

    def __init__(self, message: str, status: int, retry_after: timedelta | None) -> None:
        passing = status >= 500 or status in (408, 425, 429)
        super().__init__(message, passing=passing, retry_after=retry_after)
        self.status = status


def explain(error: Exception, url: str) -> str:
    """What to tell an editor of any error that was met while reading `url`."""
    if isinstance(error, ExceptionGroup):
        return explain(error.exceptions[0], url)
    if isinstance(error, NewsloomError):
        return str(error)
    # A foreign error's message may quote the URL with its credentials, so only its trace is logged.
    kind, trace = type(error).__name__, "".join(traceback.format_tb(error.__traceback__))
    logger.error("Unexpected %s while reading %s\n%s", kind, display_url(url), trace)
    return f"Newsloom met an unexpected {kind}. The log has the details."
