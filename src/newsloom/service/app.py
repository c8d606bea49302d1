"""The service's routes."""

from http import HTTPStatus
from importlib.metadata import version
from secrets import compare_digest
from typing import Annotated

from fastapi import Depends, FastAPI, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import SecretStr
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from newsloom.sentiment.scorer import Scorer
from newsloom.service.batching import Batcher, OverloadedError, UnscorableError
from newsloom.service.messages import MOST_BYTES, Answers, Health, Questions, Refusal, bearer_token

_Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]
_FAULTS_NAMED = 5
_REFUSALS = (HTTPStatus.UNAUTHORIZED, HTTPStatus.UNPROCESSABLE_ENTITY, HTTPStatus.TOO_MANY_REQUESTS)


def create_service(scorer: Scorer, token: SecretStr | None = None) -> FastAPI:
    """With a `token`, scoring needs it as a bearer token."""
    # FastAPI's own documentation pages load their scripts from a CDN.
    app = FastAPI(
        title="Newsloom sentiment", version=version("newsloom"), docs_url=None, redoc_url=None
    )
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=MOST_BYTES)
    batcher, languages = Batcher(scorer), sorted(scorer.languages())
    expected = bearer_token(token).encode() if token else b""

    async def check_token(given: _Bearer) -> None:
        offered = given.credentials if given else ""
        if not compare_digest(offered.encode(), expected):
            raise HTTPException(
                HTTPStatus.UNAUTHORIZED,
                "The token is missing or wrong.",
                {"WWW-Authenticate": "Bearer"},
            )

    @app.get("/health")
    async def health() -> Health:
        """Answers once the models are in memory."""
        return Health(languages=languages)

    @app.post(
        "/sentiment",
        dependencies=[Depends(check_token)] if token else [],
        responses={status.value: {"model": Refusal} for status in _REFUSALS},
    )
    async def sentiment(questions: Questions) -> Answers:
        """The tone of each passage, or its stance towards its target."""
        if questions.lang not in languages:
            raise HTTPException(
                HTTPStatus.UNPROCESSABLE_ENTITY,
                f"No model knows {questions.lang}. There are models for {', '.join(languages)}.",
            )
        passages = [question.passage() for question in questions.passages]
        try:
            return Answers(sentiments=await batcher.score(questions.lang, passages))
        except OverloadedError as error:
            raise HTTPException(
                HTTPStatus.TOO_MANY_REQUESTS, "Too many passages are waiting.", {"Retry-After": "5"}
            ) from error
        except UnscorableError as error:
            raise HTTPException(
                HTTPStatus.UNPROCESSABLE_ENTITY, f"The model fails on these passages: {error}."
            ) from error

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> Response:
        # FastAPI's own answer would quote the whole request back.
        faults = [
            f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}."
            for fault in error.errors()[:_FAULTS_NAMED]
        ]
        return JSONResponse({"detail": " ".join(faults)}, HTTPStatus.UNPROCESSABLE_ENTITY)

    return app
