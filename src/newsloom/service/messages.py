"""What the service is asked and what it answers, with the limits on one request."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, SecretStr, model_validator

from newsloom.errors import NewsloomError
from newsloom.records import Sentiment
from newsloom.sentiment.passages import Passage
from newsloom.sentiment.targets import LONGEST_TARGET, find_target
from newsloom.settings.section import Language

MOST_PASSAGES = 1000
MOST_CHARACTERS = 50_000
MOST_BYTES = 8 * 2**20


def bearer_token(token: SecretStr) -> str:
    """The token as it goes in a header, without the line end that a secret's file leaves."""
    text = token.get_secret_value().strip()
    if not (text and text.isascii() and text.isprintable()):
        raise NewsloomError("sentiment.token must be of ASCII letters, digits and punctuation.")
    return text


class Question(BaseModel):
    """A text, and optionally whom it should be judged towards: a name in it, or a span of it."""

    model_config = ConfigDict(extra="forbid")

    text: Annotated[str, Field(max_length=MOST_CHARACTERS)]
    target: Annotated[str, Field(max_length=LONGEST_TARGET)] | tuple[int, int] | None = None

    @model_validator(mode="after")
    def _locate_target(self) -> Self:
        if isinstance(self.target, str):
            self.target = find_target(self.text, self.target)
            if self.target is None:
                raise ValueError("the target is not in the text")
        if self.target and not 0 <= self.target[0] < self.target[1] <= len(self.text):
            raise ValueError("the target's start and end must lie in the text, in that order")
        return self

    def passage(self) -> Passage:
        assert not isinstance(self.target, str)
        return Passage(self.text, self.target)


class Questions(BaseModel):
    model_config = ConfigDict(extra="forbid")

    lang: Language = "en"
    passages: Annotated[list[Question], Field(max_length=MOST_PASSAGES)]


class Answers(BaseModel):
    """One for each passage, in order."""

    sentiments: list[Sentiment]


class Refusal(BaseModel):
    detail: str


class Health(BaseModel):
    status: Literal["ok"] = "ok"
    languages: list[str]
