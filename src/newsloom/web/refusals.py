"""Says why a request was not answered: as a page on the desk, as JSON in the API."""

from collections.abc import Mapping
from http import HTTPStatus
from urllib.parse import urlencode

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from newsloom.errors import NewsloomError
from newsloom.newsroom import ClaimedError
from newsloom.store import StoreError
from newsloom.web.rendering import redirect, render_bare
from newsloom.web.visits import Visit

EXPLAINED = (HTTPException, RequestValidationError, NewsloomError)
_FOR_PROGRAMS = ("/api/", "/health", "/metrics", "/openapi.json", "/alerts.atom")


def refusal(request: Request, error: Exception) -> Response:
    status, reason, headers = _explained(error)
    visit = Visit(request)
    response: Response
    if visit.here.path.startswith(_FOR_PROGRAMS) or "x-fragment" in request.headers:
        response = JSONResponse({"detail": reason})
    elif status == HTTPStatus.UNAUTHORIZED:
        back = str(visit.here) if request.method == "GET" else "/"
        return redirect(visit, f"/login?{urlencode({'back': back})}")
    else:
        response = render_bare(visit, "refusal.html", status=status, reason=reason)
    response.status_code = status
    response.headers.update(headers)
    return response


def _explained(error: Exception) -> tuple[HTTPStatus, str, Mapping[str, str]]:
    match error:
        case HTTPException():
            return HTTPStatus(error.status_code), error.detail, error.headers or {}
        case RequestValidationError():
            faults = (f"{fault['loc'][-1]}: {fault['msg']}." for fault in error.errors()[:5])
            return HTTPStatus.BAD_REQUEST, " ".join(faults), {}
        case StoreError():
            return HTTPStatus.SERVICE_UNAVAILABLE, str(error), {}
        case ClaimedError():
            return HTTPStatus.CONFLICT, str(error), {}
    return HTTPStatus.BAD_REQUEST, str(error), {}
