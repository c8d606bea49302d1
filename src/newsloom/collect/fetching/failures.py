"""Failed requests as errors that an editor can act on."""

import os
import socket
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from http.client import responses as status_names

import aiohttp
from yarl import URL

from newsloom.collect.errors import SourceError, StalledError, StatusError, UnreachedError
from newsloom.collect.fetching.guard import REFUSED
from newsloom.collect.fetching.rate_limits import parse_retry_after

_ADVICE = {
    401: " It wants a login: add it as https://user:password@host/...",
    403: " It may refuse programs; another user_agent setting sometimes helps.",
    404: " Check the address, or add the site's home page to find its feed.",
}


def status_line(status: int) -> str:
    return f"{status} {status_names.get(status, '')}".strip()


def document_refused(url: URL, status: int, headers: Mapping[str, str]) -> StatusError:
    return _refused(url, status, headers, f".{_ADVICE.get(status, '')}")


def stream_refused(url: URL, status: int, headers: Mapping[str, str]) -> StatusError:
    return _refused(url, status, headers, " and no stream.")


@contextmanager
def explaining_failures(url: URL, timeout_seconds: float) -> Iterator[None]:
    # The library's own messages quote the whole URL, keys included, so none is passed on.
    try:
        yield
    except TimeoutError:
        message = f"{url.host} did not finish its answer within {timeout_seconds:g} seconds."
        raise StalledError(message, passing=True) from None
    except (aiohttp.ClientError, OSError, ValueError) as error:
        refused = getattr(error, "errno", None) == REFUSED
        is_unreached = isinstance(error, aiohttp.ClientConnectorError | socket.gaierror)
        kind = UnreachedError if is_unreached else SourceError
        raise kind(f"{url.host} {_cause(error)}.", passing=not refused) from None


def _refused(url: URL, status: int, headers: Mapping[str, str], ending: str) -> StatusError:
    wait = parse_retry_after(headers.get("Retry-After", ""), datetime.now(UTC))
    return StatusError(f"{url.host} answered {status_line(status)}{ending}", status, wait)


def _cause(error: Exception) -> str:
    match error:
        case aiohttp.ClientSSLError():
            return "has no valid TLS certificate, or does not speak https"
        case aiohttp.ClientConnectorDNSError() | socket.gaierror() | ValueError():
            return "was not found. Check its spelling and the network connection"
        case aiohttp.ClientConnectorError(errno=number) if number == REFUSED:
            return "is a private address, which is reached only if you add it as a source yourself"
        case aiohttp.ClientConnectorError(errno=int(number)):
            return f"could not be reached: {os.strerror(number).lower()}"
        case aiohttp.ClientConnectorError():
            return "could not be reached"
        case _:
            return "sent a damaged answer or broke it off"
