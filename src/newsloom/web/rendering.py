"""Fills the templates, and sends a browser on after a form. All that is printed is escaped."""

import re
from datetime import timedelta
from http import HTTPStatus
from urllib.parse import quote, unquote, urlencode

from fastapi import Response
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from newsloom.credentials import display_url
from newsloom.identity import host_of
from newsloom.text.headlines import headline
from newsloom.web.clock import When, duration
from newsloom.web.differences import differences
from newsloom.web.drawing.sparkline import sparkline
from newsloom.web.drawing.timeline import chart
from newsloom.web.excerpts import excerpt
from newsloom.web.views.fields import LONGEST_QUERY
from newsloom.web.visits import Visit

_MESSAGE_COOKIE = "newsloom_message"
_LONGEST_MESSAGE = 300
# No login and no backslash before the path: browsers and Python would disagree on the host.
_WEB_ADDRESS = re.compile(r"https?://[^\s/\\?#@]+([/?#]|\Z)", re.IGNORECASE)
_OWN_ADDRESS = re.compile(r"/(?![/\\])[!-~]*")
# A sentence that stands in for a title would fill the screen at a headline's size.
_LONG_HEADLINE = 90


def render(visit: Visit, template: str, **values: object) -> HTMLResponse:
    message = unquote(visit.request.cookies.get(_MESSAGE_COOKIE, ""))
    frame = {"message": message, "unread": visit.desk.alerts.unread(visit.caller.name)}
    response = render_bare(visit, template, **frame | values)
    if message:
        response.delete_cookie(_MESSAGE_COOKIE)
    return response


def render_bare(visit: Visit, template: str, **values: object) -> HTMLResponse:
    """Reads nothing from the store, and needs no caller."""
    page = _templates.get_template(template)
    return HTMLResponse(page.render(visit=visit, clock=visit.clock, here=visit.here, **values))


def redirect(visit: Visit, address: str, message: str | None = None) -> Response:
    """To a page of the desk, whatever a form named. That page shows the message, once."""
    own = address if _OWN_ADDRESS.fullmatch(address) else "/"
    response = RedirectResponse(own, HTTPStatus.SEE_OTHER)
    if message:
        keep(visit, response, _MESSAGE_COOKIE, quote(message[:_LONGEST_MESSAGE], safe=""), 30)
    return response


def keep(visit: Visit, response: Response, cookie: str, value: str, seconds: int) -> None:
    # Behind a proxy, only the browser's Origin may tell that it speaks HTTPS.
    origin = visit.request.headers.get("origin") or f"{visit.request.scope['scheme']}:"
    response.set_cookie(cookie, value, seconds, secure=origin.startswith("https:"), httponly=True)


def address(path: str, **parameters: object) -> str:
    given = {name: value for name, value in parameters.items() if value}
    return f"{path}?{urlencode(given, doseq=True)}" if given else path


def counted(number: int, singular: str, plural: str | None = None) -> str:
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"


def _is_web_address(url: str | None) -> bool:
    return bool(url and _WEB_ADDRESS.match(url) and host_of(url))


_templates = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.globals.update(
    When=When, timedelta=timedelta, LONGEST_QUERY=LONGEST_QUERY, address=address
)
_templates.tests.update(web_address=_is_web_address, long=lambda words: len(words) > _LONG_HEADLINE)
_templates.filters.update(
    chart=chart,
    counted=counted,
    differences=differences,
    display_url=display_url,
    duration=duration,
    excerpt=excerpt,
    headline=headline,
    host=host_of,
    number="{:,}".format,
    sparkline=sparkline,
)
