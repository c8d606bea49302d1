"""What every section of the settings is made of."""

import re
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict


def _language_code(text: str) -> str:
    if not re.fullmatch("[A-Za-z]{2,3}", text):
        raise ValueError("give a language's code, as in en or de")
    return text.lower()


Language = Annotated[str, AfterValidator(_language_code)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)
