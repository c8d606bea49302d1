"""The ways in which tables and third-party models spell a polarity."""

import re
from collections.abc import Collection, Mapping
from shlex import quote

from newsloom.errors import NewsloomError
from newsloom.records import Polarity

_SPELLINGS: Mapping[Polarity, str] = {
    "negative": "negative|neg|negativ|negativo|négatif|bad|[12] stars?",
    "neutral": "neutral|neu|neut|neutre|neutro|3 stars",
    "positive": "positive|pos|positiv|positivo|positif|good|[45] stars",
}
_DEGREE = "(?:(?:very|extremely|somewhat|slightly)[ _-])?"
# Each is tried only if it has all of a table's numbers.
_SCALES: tuple[Mapping[str, Polarity], ...] = (
    {"0": "negative", "1": "positive"},
    {"-1": "negative", "0": "neutral", "1": "positive"},
)
_NUMBER = re.compile(r"(?:\+|(-))?(\d+)(?:\.0*)?")
_MOST_LISTED = 8


def spelling(label: str) -> str:
    """The one form of ` POS` and `pos`, and of `+1`, `1.0` and `1`."""
    label = " ".join(label.casefold().replace("−", "-").split())
    return f"{number[1] or ''}{number[2]}" if (number := _NUMBER.fullmatch(label)) else label


def polarity_of(label: str) -> Polarity | None:
    """For a label that says what it means. A bare number does not."""
    for polarity, pattern in _SPELLINGS.items():
        if re.fullmatch(f"{_DEGREE}(?:{pattern})", spelling(label)):
            return polarity
    return None


def read_meanings(option: str | None) -> dict[str, Polarity | None]:
    """From `0=negative,1=positive,mixed=`, in which nothing after `=` leaves the rows out."""
    meanings = {}
    for pair in option.split(",") if option else ():
        label, equals, meaning = pair.rpartition("=")
        if not equals or (meaning.strip() and not polarity_of(meaning)):
            raise NewsloomError(
                f"{pair!r} in --labels is not LABEL=negative, LABEL=neutral or LABEL=positive."
            )
        meanings[spelling(label)] = polarity_of(meaning)
    return meanings


def polarities(
    labels: Collection[str], meanings: Mapping[str, Polarity | None], source: str
) -> dict[str, Polarity | None]:
    """What each of a table's labels means. The user's `meanings` come first; nothing is guessed."""
    spelled = {label: spelling(label) for label in labels}
    known: dict[str, Polarity | None] = {
        word: polarity for word in spelled.values() if (polarity := polarity_of(word))
    }
    rest = set(spelled.values()) - known.keys() - meanings.keys()
    # 0 alone may be negative or neutral, and so may 0 beside 1 once a 2 has been explained.
    numbers = {word for word in spelled.values() if _NUMBER.fullmatch(word)}
    if numbers != {"0"}:
        known |= next((scale for scale in _SCALES if numbers <= scale.keys()), {})
    known |= meanings
    if unknown := sorted(rest - known.keys()):
        raise NewsloomError(_unclear_labels_message(unknown, source))
    return {label: known[word] for label, word in spelled.items()}


def _unclear_labels_message(unknown: list[str], source: str) -> str:
    listed = ", ".join(repr(word[:30]) for word in unknown[:_MOST_LISTED])
    more = ", …" if len(unknown) > _MOST_LISTED else ""
    guesses = {2: ("negative", "positive"), 3: ("negative", "neutral", "positive")}
    example = "1=negative,2=negative,3=neutral,4=positive,5=positive"
    if word := next((word for word in unknown if not _NUMBER.fullmatch(word)), None):
        example = quote(f"{word[:30]}=negative")
    elif len(unknown) in guesses:
        example = ",".join(map("{}={}".format, sorted(unknown, key=int), guesses[len(unknown)]))
    return (
        f"{source} has labels whose polarity is not clear: {listed}{more}. Say what each means, as "
        f"in --labels {example} (LABEL= leaves its rows out), or pass --column label=NAME."
    )
