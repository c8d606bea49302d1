"""Names of people, organisations and places, and which of them are the same."""

from collections.abc import Iterable, Mapping

import msgspec

from newsloom.phrases.aliases import acronyms
from newsloom.phrases.frequent import Counted

# A short name that fits several long ones goes to the one that has this many times the weight.
_CLEAR_LEAD = 3
# A word that is tagged as a person this often is one, and likewise for being more than a place.
_OFTEN = 0.25
# An organisation is also known without these: "Northwind" for "Northwind Energy".
_KINDS = frozenset(
    """
    airlines airways brands communications electronics energy entertainment foods group holdings
    homes industries motor motors networks partners pharmaceuticals shipping systems technologies
    bank company party fc rovers wanderers
    """.split()
)
_GENERATIONS = frozenset(("jr", "sr", "ii", "iii"))


class Name(Counted):
    """`forms` and `types` count mentions. `title` is a person's office, cut short.

    `apart` has the keys of namesakes who are taken for others, unless they have the same title.
    It is `certain` once it has stood outside Title Case, where a verb can pass for part of a name.
    """

    key: str = ""
    articles: int = 0
    in_title: bool = False
    certain: bool = False
    forms: dict[str, int] = msgspec.field(default_factory=dict)
    types: dict[str, int] = msgspec.field(default_factory=dict)
    apart: tuple[str, ...] = ()
    title: str | None = None

    @property
    def type(self) -> str:
        type = max(self.types, key=self.types.__getitem__)
        return "ORG" if type == "PER" and self.key.partition(" ")[2] in _KINDS else type

    @property
    def form(self) -> str:
        """The commonest spelling, but a full name if it has one, and capitals only as initials."""
        is_shortened = self.type == "PER" or bool(_short_name(self))
        return max(
            self.forms,
            key=lambda form: (
                is_shortened and " " in form,
                not (form.isupper() and len(form) > 5),
                self.forms[form],
            ),
        )

    def absorb(self, other: "Name") -> None:
        self.weight += other.weight
        self.articles += other.articles
        self.in_title |= other.in_title
        self.certain |= other.certain
        for mine, theirs in ((self.forms, other.forms), (self.types, other.types)):
            for value, count in theirs.items():
                mine[value] = mine.get(value, 0) + count


def unite(names: Iterable[Name]) -> list[Name]:
    """Each short name absorbed into a copy of the long one that it stands for.

    One that could stand for either of two, as "Clinton" can, is left out.
    """
    united: list[Name] = []
    by_part: dict[str, list[Name]] = {}
    for name in sorted(names, key=lambda name: -name.key.count(" ")):
        longer = sorted(_longer_names(name, by_part), key=lambda other: -other.weight)
        if not longer:
            copy = Name(key=name.key, apart=name.apart, title=name.title)
            copy.absorb(name)
            united.append(copy)
            for part in _parts(copy):
                by_part.setdefault(part, []).append(copy)
        elif len(longer) == 1 or longer[0].weight >= _CLEAR_LEAD * longer[1].weight:
            longer[0].absorb(name)
    return united


def _parts(name: Name) -> set[str]:
    """The words by which a shorter name can find this one."""
    words = name.key.split()
    if len(words) < 2:
        return set()
    if name.type != "PER":
        return {*acronyms(name.key), *_short_name(name), "".join(words)}
    return {words[0], surname(name.key), words[-1]}


def _longer_names(name: Name, by_part: Mapping[str, list[Name]]) -> list[Name]:
    words = name.key.split()
    found = [other for other in by_part.get(words[-1], ()) if _may_absorb(other, name)]
    people = [other for other in found if other.type == "PER"]
    if people and name.types.get("PER", 0) >= _OFTEN * sum(name.types.values()):
        as_surname = [other for other in people if _shortens(words, other.key.split())]
        return as_surname or (people if len(words) == 1 else [])
    is_acronym = any(map(str.isupper, name.forms))
    is_place = name.types.get("LOC", 0) > (1 - _OFTEN) * sum(name.types.values())
    return [
        other
        for other in found
        if other.type != "PER"
        and (
            (is_acronym and name.key in acronyms(other.key))
            or name.key == other.key.replace(" ", "")
            or (not is_place and words == _short_name(other)[: len(words)])
        )
    ]


def _short_name(name: Name) -> list[str]:
    """An organisation's words before its kind, or nothing if it ends in none."""
    words = name.key.split()
    return without_kind(words) if name.type == "ORG" and words[-1] in _KINDS else []


def without_kind(words: list[str]) -> list[str]:
    while len(words) > 1 and words[-1].lower() in _KINDS:
        words = words[:-1]
    return words


def _may_absorb(longer: Name, name: Name) -> bool:
    is_believable = longer.certain or name.articles <= _CLEAR_LEAD * max(longer.articles, 1)
    return is_believable and (longer.key not in name.apart or longer.title == name.title)


def _shortens(words: list[str], full: list[str]) -> bool:
    """Whether `words` are `full` without its first names, or without its last middle names."""
    return words in (full[-len(words) :], [*full[: len(words) - 1], full[-1]])


def surname(key: str) -> str:
    words = key.split()
    return words[-2] if len(words) > 1 and words[-1] in _GENERATIONS else words[-1]
