"""Refuses requests that were meant for another name, or made by another site."""

import re
from http import HTTPStatus

from fastapi import HTTPException, Request

from newsloom.web.services import Services

_ADDRESS = re.compile(r"\d+(\.\d+){3}|\[[0-9a-f:.]+\]")
_ADDED_BY_PROXIES = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip")


def check_host(request: Request, desk: Services) -> None:
    """Any site can point a name of its own at this machine, and would then read the desk."""
    host = re.sub(r":\d{1,5}$", "", request.headers.get("host", "")).lower()
    if host not in desk.settings.desk.hosts and not (desk.needs_login and _ADDRESS.fullmatch(host)):
        raise HTTPException(
            HTTPStatus.BAD_REQUEST,
            "The desk does not answer to this host name. Add it to the setting desk.allowed_hosts.",
        )
    if not desk.needs_login and any(name in request.headers for name in _ADDED_BY_PROXIES):
        raise HTTPException(
            HTTPStatus.FORBIDDEN,
            "This came through a proxy to a desk with no login. Set desk.url and add users.",
        )


def check_origin(request: Request, desk: Services) -> None:
    """A browser says where a request that changes something comes from. A program says nothing."""
    if request.method in ("GET", "HEAD"):
        return
    site, origin = request.headers.get("sec-fetch-site"), request.headers.get("origin")
    host = request.headers["host"]
    own = (None, f"http://{host}", f"https://{host}", desk.settings.desk.url)
    if not (site in ("same-origin", "none") if site else origin in own):
        raise HTTPException(HTTPStatus.FORBIDDEN, "The desk takes no orders from another site.")
