"""What the service is asked and what it answers, with the limits on one request."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from newsloom.records import Sentiment
from newsloom.sentiment.passages import Passage
from newsloom.sentiment.stance import locate
from newsloom.settings.section import Language

MOST_PASSAGES = 1000
MOST_CHARACTERS = 50_000
MOST_BYTES = 8 * 2**20


class Question(BaseModel):
    """A text, and optionally whom it should be judged towards: a name in it, or a span of it."""

    model_config = ConfigDict(extra="forbid")

    text: Annotated[str, Field(max_length=MOST_CHARACTERS)]
    target: Annotated[str, Field(min_length=1)] | tuple[int, int] | None = None

    @model_validator(mode="after")
    def _locate_target(self) -> Self:
        if isinstance(self.target, str):
            self.target = locate(self.text, self.target)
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


class Health(BaseModel):
    status: Literal["ok"] = "ok"
    languages: list[str]
