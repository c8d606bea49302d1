"""Says why a request was not answered: as a page on the desk, as JSON in the API."""

from collections.abc import Mapping
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from newsloom.store import StoreError
from newsloom.web.rendering import render


def explain_refusals(app: FastAPI) -> None:
    @app.exception_handler(HTTPException)
    def refused(request: Request, error: HTTPException) -> Response:
        return _answer(request, error.status_code, error.detail, error.headers)

    @app.exception_handler(RequestValidationError)
    def invalid(request: Request, error: RequestValidationError) -> Response:
        faults = (f"{fault['loc'][-1]}: {fault['msg']}." for fault in error.errors())
        return _answer(request, HTTPStatus.BAD_REQUEST, " ".join(faults))

    @app.exception_handler(StoreError)
    def unavailable(request: Request, error: StoreError) -> Response:
        return _answer(request, HTTPStatus.SERVICE_UNAVAILABLE, str(error))


def _answer(
    request: Request, status: int, reason: str, headers: Mapping[str, str] | None = None
) -> Response:
    response: Response
    if request.url.path.startswith(("/api/", "/health")):
        response = JSONResponse({"detail": reason})
    else:
        response = render(request, "refusal.html", status=HTTPStatus(status), reason=reason)
    response.status_code = status
    response.headers.update(headers or {})
    return response
