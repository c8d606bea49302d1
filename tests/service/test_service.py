import asyncio
import threading
from urllib.parse import urlsplit

import pytest
import urllib3
from pydantic import SecretStr

from newsloom.errors import NewsloomError
from newsloom.records import Sentiment
from newsloom.sentiment import LocalScorer
from newsloom.sentiment.passages import Passage
from newsloom.sentiment.scorer import ScorerDownError
from newsloom.service.app import create_service
from newsloom.service.batching import (
    MOST_CHARACTERS_WAITING,
    Batcher,
    OverloadedError,
    UnscorableError,
)
from newsloom.service.client import RemoteScorer
from newsloom.service.messages import MOST_BYTES, MOST_CHARACTERS, MOST_PASSAGES
from newsloom.settings import SentimentSettings, Settings
from tests.desk import article, post, running, stored
from tests.feed_server import eventually
from tests.serving import serving

TOKEN = SecretStr("open sesame")


@pytest.fixture(scope="module")
def scorer():
    return LocalScorer(SentimentSettings())


@pytest.fixture(scope="module")
def url(scorer):
    with serving(create_service(scorer, TOKEN)) as address:
        yield address


def ask(url, **request):
    headers = {"Authorization": "Bearer open sesame", "Content-Type": "application/json"}
    return urllib3.request("POST", f"{url}sentiment", headers=headers, **request)


def test_service_answers_as_the_model_in_the_process_does(url, scorer):
    passages = [Passage("What a disgrace"), Passage("Well done, Berg! 🎉", (11, 15))] * 70
    remote, local = RemoteScorer(url, TOKEN).score("en", passages), scorer.score("en", passages)
    assert [each.label for each in remote] == [each.label for each in local]
    assert remote[1].probabilities == pytest.approx(local[1].probabilities, abs=0.03)


def test_target_may_be_named_or_given_as_a_span(url):
    text = "Berg is wonderful, and Dahl is a disgrace"
    questions = [{"text": text, "target": target} for target in ("Dahl", [23, 27])]
    named, spanned = ask(url, json={"passages": questions}).json()["sentiments"]
    assert named["label"] == spanned["label"] == "negative"


@pytest.mark.parametrize("token", [None, SecretStr("wrong")])
def test_scoring_needs_the_token_and_health_does_not(url, token):
    stranger = RemoteScorer(url, token)
    assert stranger.languages() == ["en"]
    with pytest.raises(ScorerDownError, match="refuses the token"):
        stranger.score("en", [Passage("Fine")])


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"lang": "de", "passages": []}, "No model knows de"),
        ({"passages": [{"text": "a"}] * (MOST_PASSAGES + 1)}, "at most 1000 items"),
        ({"passages": [{"text": "a" * (MOST_CHARACTERS + 1)}]}, "at most 50000 characters"),
        ({"passages": [{"text": "Berg won", "target": "Dahl"}]}, "not in the text"),
        ({"passages": [{"text": "Berg won", "target": [4, 99]}]}, "must lie in the text"),
        ({"passages": [{"text": "Berg won", "target": " "}]}, "not in the text"),
        ({"passages": [{"text": "Berg won", "target": "a" * 201}]}, "at most 200 characters"),
        ({"texts": ["Berg won"]}, "passages: Field required"),
    ],
)
def test_faulty_request_is_refused_with_its_cause(url, body, cause):
    response = ask(url, json=body)
    assert response.status == 422
    assert cause in response.json()["detail"]


@pytest.mark.parametrize(
    "body", [b"", b"{", b"[]", b'{"\\ud83d": 1}', b'{"passages": [{"text": "\\ud83d"}]}', b"\xff"]
)
def test_body_that_is_no_question_is_refused(url, body):
    assert ask(url, body=body).status in (400, 422)


def test_token_may_end_in_a_line_break_and_one_that_fits_no_header_is_refused(url):
    assert RemoteScorer(url, SecretStr("open sesame\n")).score("en", [Passage("Fine")])
    with pytest.raises(NewsloomError, match=r"^sentiment\.token must be"):
        RemoteScorer(url, SecretStr("пароль"))


def test_body_past_the_limit_is_refused(url):
    assert ask(url, body=b" " * (MOST_BYTES + 1)).status == 413


def test_openapi_describes_scoring_and_its_refusals_as_they_are(url):
    schema = urllib3.request("GET", f"{url}openapi.json").json()
    answers = schema["paths"]["/sentiment"]["post"]["responses"]
    assert answers.keys() == {"200", "401", "422", "429"}
    assert answers["422"]["content"]["application/json"]["schema"]["$ref"].endswith("/Refusal")


class Echo:
    """Answers with the number that a passage spells, once it is let go."""

    def __init__(self):
        self.batches, self.go = [], threading.Event()

    def languages(self):
        return ["en"]

    def score(self, lang, passages):
        self.go.wait(10)
        self.batches.append(len(passages))
        return [Sentiment("neutral", {"neutral": float(each.text)}) for each in passages]


def together(echo, requests):
    async def gather():
        batcher = Batcher(echo)
        asked = [batcher.score("en", list(map(Passage, texts))) for texts in requests]
        asyncio.get_running_loop().call_later(0.05, echo.go.set)
        return await asyncio.gather(*asked, return_exceptions=True)

    return asyncio.run(gather())


def test_concurrent_requests_share_a_batch_and_each_gets_its_own_answers():
    echo = Echo()
    answers = together(echo, [[f"{n}", f"{n}.5"] for n in range(16)])
    numbers = [[each.probabilities["neutral"] for each in answer] for answer in answers]
    assert numbers == [[n, n + 0.5] for n in range(16)]
    assert len(echo.batches) <= 2


def test_passage_that_breaks_the_model_fails_only_its_own_request():
    first, broken, last = together(Echo(), [["1"], ["no number"], ["3"]])
    assert isinstance(broken, UnscorableError)
    assert [first[0].probabilities, last[0].probabilities] == [{"neutral": 1}, {"neutral": 3}]


@pytest.mark.parametrize("texts", [["1"] * 5_000, ["1".ljust(MOST_CHARACTERS_WAITING)]])
def test_requests_behind_many_or_long_passages_are_turned_away(texts):
    accepted, refused = together(Echo(), [texts, ["2"]])
    assert len(accepted) == len(texts)
    assert isinstance(refused, OverloadedError)


def test_passage_that_breaks_the_model_is_not_taken_for_an_outage():
    echo = Echo()
    echo.go.set()
    with serving(create_service(echo)) as url, pytest.raises(ValueError, match="model fails"):
        RemoteScorer(url).score("en", [Passage("no number")])


def test_posts_wait_while_the_service_is_down_and_articles_do_not(store, scorer):
    with serving(create_service(scorer)) as url:
        settings = Settings(sentiment=SentimentSettings(service=url))
    remark, news = post("What a disgrace this is"), article("Ferry runs aground off Kestwick")
    with running(store, settings):
        store.add([remark])
        eventually(lambda: store.waiting("post", "sentiment", 1), 60)
        store.add([news])
        eventually(lambda: store.story(stored(store, news).story or ""), 60)
        assert (stored(store, remark).sentiment, store.counts().failed) == (None, 0)
        with serving(create_service(scorer), urlsplit(url).port):
            eventually(lambda: stored(store, remark).sentiment, 60)
    assert stored(store, remark).sentiment.label == "negative"
