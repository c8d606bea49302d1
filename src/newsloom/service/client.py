"""The scorer that a desk's settings ask for: the service if they name one, else its own models."""

from collections.abc import Collection, Sequence
from http import HTTPStatus
from typing import TypeVar

import urllib3
from pydantic import BaseModel, SecretStr, ValidationError

from newsloom.credentials import display_url
from newsloom.records import Sentiment
from newsloom.sentiment import LocalScorer
from newsloom.sentiment.passages import Passage
from newsloom.sentiment.scorer import Scorer, ScorerDownError
from newsloom.service.messages import Answers, Health, bearer_token
from newsloom.settings import SentimentSettings

Reply = TypeVar("Reply", bound=BaseModel)

# So many of the longest posts stay within the service's limit on bytes.
_PASSAGES_PER_REQUEST = 128
_CONNECTIONS_KEPT = 16
_TIMEOUT = urllib3.Timeout(connect=3, read=120)
_PASSAGES_AT_FAULT = (HTTPStatus.REQUEST_ENTITY_TOO_LARGE, HTTPStatus.UNPROCESSABLE_ENTITY)


def open_scorer(settings: SentimentSettings) -> Scorer:
    if settings.service:
        return RemoteScorer(str(settings.service), settings.token)
    return LocalScorer(settings)


class RemoteScorer:
    def __init__(self, url: str, token: SecretStr | None = None) -> None:
        self._url = url.rstrip("/")
        headers = {"Authorization": f"Bearer {bearer_token(token)}"} if token else {}
        # A second try, since the service closes a connection that has been idle.
        retries = urllib3.Retry(1, allowed_methods=None, redirect=False, status=0)
        self._pool = urllib3.PoolManager(
            headers=headers, timeout=_TIMEOUT, retries=retries, maxsize=_CONNECTIONS_KEPT
        )

    def languages(self) -> Collection[str]:
        return self._ask("/health", Health).languages

    def score(self, lang: str, passages: Sequence[Passage]) -> list[Sentiment]:
        sentiments = []
        for start in range(0, len(passages), _PASSAGES_PER_REQUEST):
            part = passages[start : start + _PASSAGES_PER_REQUEST]
            questions = [{"text": passage.text, "target": passage.target} for passage in part]
            answers = self._ask("/sentiment", Answers, {"lang": lang, "passages": questions})
            sentiments += answers.sentiments
        return sentiments

    def _ask(self, path: str, reply: type[Reply], body: object = None) -> Reply:
        try:
            response = self._pool.request("POST" if body else "GET", self._url + path, json=body)
        except urllib3.exceptions.HTTPError as error:
            raise self._down("does not answer") from error
        if response.status in _PASSAGES_AT_FAULT:
            raise ValueError(f"The sentiment service refused it: {response.data[:300]!r}")
        if response.status == HTTPStatus.UNAUTHORIZED:
            raise self._down("refuses the token (the setting sentiment.token)")
        if response.status != HTTPStatus.OK:
            raise self._down(f"answers with status {response.status}")
        try:
            return reply.model_validate_json(response.data)
        except ValidationError as error:
            raise self._down("is some other program") from error

    def _down(self, cause: str) -> ScorerDownError:
        return ScorerDownError(f"The sentiment service at {display_url(self._url)} {cause}.")
