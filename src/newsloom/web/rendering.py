"""Fills the templates. All that they print is escaped."""

import re

from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.datastructures import URL

from newsloom.credentials import display_url
from newsloom.identity import host_of
from newsloom.records import Moment
from newsloom.text.headlines import headline
from newsloom.web.dates import When, when_published
from newsloom.web.excerpts import excerpt
from newsloom.web.parameters import LONGEST_QUERY

# No login and no backslash before the path: browsers and Python would disagree on the host.
_WEB_ADDRESS = re.compile(r"https?://[^\s/\\?#@]+([/?#]|\Z)", re.IGNORECASE)
# A sentence that stands in for a title would fill the screen at a headline's size.
_LONG_HEADLINE = 90


def render(request: Request, template: str, **values: object) -> HTMLResponse:
    page = _templates.get_template(template)
    notice = request.app.state.notice
    return HTMLResponse(page.render(here=relative_url(request), notice=notice, **values))


def relative_url(request: Request) -> URL:
    return request.url.replace(scheme="", netloc="")


def _is_web_address(url: str | None) -> bool:
    return bool(url and _WEB_ADDRESS.match(url) and host_of(url))


def _counted(number: int, singular: str, plural: str | None = None) -> str:
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"


_templates = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.globals.update(Moment=Moment, When=When, LONGEST_QUERY=LONGEST_QUERY)
_templates.tests.update(web_address=_is_web_address, long=lambda words: len(words) > _LONG_HEADLINE)
_templates.filters.update(
    counted=_counted,
    display_url=display_url,
    excerpt=excerpt,
    headline=headline,
    host=host_of,
    when_published=when_published,
)
