"""The kinds of value that requests carry, with their limits."""

from typing import Annotated, Any, TypeAlias

from pydantic import BaseModel, Field, StringConstraints, model_validator

LONGEST_QUERY = 200

Id: TypeAlias = Annotated[str, Field(min_length=1, max_length=200)]
PageNumber: TypeAlias = Annotated[int, Field(ge=1, le=1_000_000)]
PageSize: TypeAlias = Annotated[int, Field(ge=1, le=200)]
Words: TypeAlias = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=LONGEST_QUERY)
]


class Fields(BaseModel):
    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, sent: Any) -> Any:
        """A form sends the fields that were left empty too."""
        return {k: v for k, v in sent.items() if v != ""} if isinstance(sent, dict) else sent
