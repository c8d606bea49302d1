"""The candidates for key phrases: runs of adjectives, nouns and names, and their parts."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from newsloom.phrases.compounds import join_compounds
from newsloom.phrases.mentions import without_title
from newsloom.phrases.vague import phrase_breakers
from newsloom.records import Mention
from newsloom.text.tagger import TaggedText, Token
from newsloom.text.words import is_proper_name

# A sentence is matched as a letter a unit: Adjective, Noun, Proper noun, Human, 9 for a number.
_LETTER = {"ADJ": "A", "NOUN": "N", "PROPN": "P", "NUM": "9"}
_RUN = re.compile(r"HN*|[ANP]*[NP](?:(?<=P)9(?![AN9]))?")
# In these an adjective follows its noun.
_ROMANCE = frozenset("ca es fr gl it pt ro".split())
_ROMANCE_RUN = re.compile(r"H|[ANP]*[NP]A*")
_MOST_UNITS = 4
_LONGEST_FORM = 60
_CASED_WORD = re.compile(r"[^\W\d_]{2,}")
_CLOSING_MARKS = re.compile(r"(?<=\w) ?['’]s?$")
_NOT_WORDS = re.compile(r"[@#%$£€/|*=<>\[\]()\"“”]|www\.")


class Occurrence(NamedTuple):
    """`whole` unless it is only part of a longer run, or the role that stands before a name."""

    form: str
    sentence: int
    whole: bool
    ends_in_name: bool
    after_adjective: bool
    recased: bool


class _Unit(NamedTuple):
    """A word, or all the words of a name."""

    start: int
    end: int
    letter: str
    is_name: bool


def noun_phrases(tagged: TaggedText, lang: str, styled_until: int) -> Iterator[Occurrence]:
    """Before the offset `styled_until`, the text is in Title Case."""
    text, names = tagged.text, {mention.start: mention for mention in tagged.entities}
    runs = _ROMANCE_RUN if lang in _ROMANCE else _RUN
    for number, sentence in enumerate(tagged.sentences):
        units = _units(text, join_compounds(text, sentence), names, phrase_breakers(lang))
        letters = "".join([unit.letter for unit in units])
        recased = sentence[0].start < styled_until
        for run in runs.finditer(letters):
            is_role = letters.startswith("H", run.end())
            for first, stop in _parts(run[0]):
                part = units[run.start() + first : run.start() + stop]
                form = _form(text, part, lang, recased=recased, opens=part[0] is units[0])
                # As in "short-term bill", a compound before a noun stands for an adjective.
                is_modifier = run[0][first:stop] == "N" and stop < len(run[0]) and "-" in form
                if is_modifier or not 1 < len(form) <= _LONGEST_FORM or _NOT_WORDS.search(form):
                    continue
                yield Occurrence(
                    form,
                    number,
                    whole=len(part) == len(run[0]) and not is_role,
                    ends_in_name=part[-1].letter in "HP",
                    after_adjective=len(part) > 1 and part[-2].letter == "A",
                    recased=recased,
                )


def _form(text: str, units: list[_Unit], lang: str, *, recased: bool, opens: bool) -> str:
    """The units' text, without capitals that only Title Case or a sentence's start explains."""
    form = text[units[0].start : units[-1].end]
    if recased:
        form = _without_capitals(text, units, len(units), lang)
    elif opens and units[0].letter != "P" and form[1:].islower():
        form = _without_capitals(text, units, 1, lang)
    return _CLOSING_MARKS.sub("", form) if units[-1].is_name else form


def _units(
    text: str, words: list[Token], names: dict[int, Mention], breakers: frozenset[str]
) -> list[_Unit]:
    units: list[_Unit] = []
    adjective_ends = {end for _, end, pos in words if pos == "ADJ"}
    reached = 0
    for start, end, pos in words:
        if end <= reached:
            continue
        if (name := names.get(start)) and name.end >= end:
            if pos == "DET" and name.end > end:
                units.append(_Unit(start, end, " ", False))
                start = end + 1
            if name.type == "DATE":
                letter = " "
            elif pos == "ADJ" and name.end in adjective_ends:
                letter = "A"
            elif name.type == "PER":
                letter, start = "H", name.end - len(without_title(text[start : name.end]))
            else:
                letter = "P"
            units.append(_Unit(start, name.end, letter, True))
            reached = name.end
        elif (
            pos in _LETTER and text[start:end].lower() not in breakers and not _is_sum(text, start)
        ):
            units.append(_Unit(start, end, _LETTER[pos], False))
        elif not units or units[-1].letter != " ":
            units.append(_Unit(start, end, " ", False))
    return units


def _is_sum(text: str, start: int) -> bool:
    """A tagger can take "$4B" for a sign and a name."""
    return text.endswith(("$", "£", "€"), 0, start)


@lru_cache(maxsize=2_000)
def _parts(run: str) -> list[tuple[int, int]]:
    """The stretches of a run that are noun phrases themselves.

    None stops short of a proper noun, which would make "Saudi Crown" of "Saudi Crown Prince".
    """
    return [
        (first, stop)
        for first in range(len(run))
        for stop in range(first + 1, min(first + _MOST_UNITS, len(run)) + 1)
        if run[first:stop].strip("A9")
        and (run[stop - 1] != "A" or stop == len(run))
        and not (stop - first > 1 and run.startswith("PP", stop - 1))
    ]


def _without_capitals(text: str, units: list[_Unit], count: int, lang: str) -> str:
    """The units' text, with the common words among the first `count` in lower case."""

    def lowered(found: re.Match[str]) -> str:
        word = found[0]
        is_plain = word.istitle() or (word.isupper() and len(word) > 4)
        return word.lower() if is_plain and not is_proper_name(word, lang) else word

    form, reached = "", units[0].start
    for start, end, _, is_name in units[:count]:
        words = text[reached:end]
        form += words if is_name or text[start].islower() else _CASED_WORD.sub(lowered, words)
        reached = end
    return form + text[reached : units[-1].end]
