"""How key phrases are found."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from newsloom.settings.section import Language, Section

PhraseMethod = Literal["distinctive", "paper"]
PARTS_OF_SPEECH = (
    "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()
)


def _check_pattern(pattern: str) -> str:
    tag = f"(?:{'|'.join(PARTS_OF_SPEECH)})"
    terms = pattern.split()
    if not 1 <= len(terms) <= 6 or not all(
        re.fullmatch(rf"{tag}(?:\|{tag})*[?*+]?", term) for term in terms
    ):
        raise ValueError(
            f"{pattern!r} is not a pattern. Write up to six terms, as in 'ADJ+ NOUN|PROPN', "
            f"from {', '.join(PARTS_OF_SPEECH)}"
        )
    return pattern


class PhraseSettings(Section):
    method: PhraseMethod = "distinctive"
    patterns: tuple[Annotated[str, AfterValidator(_check_pattern)], ...] = (
        "ADJ+ NOUN+",
        "ADJ ADP NOUN",
        "NOUN|PROPN NOUN|PROPN+",
        "ADP NOUN|PROPN+",
        "NUM NOUN",
        "PROPN NUM",
    )
    taggers: dict[Language, Annotated[str, Field(min_length=1)]] = Field(default={})
