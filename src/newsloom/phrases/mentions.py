"""An article's mentions of people, organisations and places, as one name for each."""

import re
from functools import lru_cache

from newsloom.phrases.aliases import long_form
from newsloom.phrases.keys import SEARCHED_CHARACTERS, key_of
from newsloom.phrases.names import Name, surname, unite
from newsloom.records import Article, Mention
from newsloom.text.credits import is_credit, is_label
from newsloom.text.headlines import is_outlet_name, is_publisher_name, is_title_case
from newsloom.text.tagger import TaggedText
from newsloom.text.words import is_proper_name, without_accents

_TYPES = ("PER", "ORG", "LOC")
_NAMES_KEPT = 20
_LONGEST_NAME = 80
_TITLES = (
    "President|Minister|Chancellor|Secretary|Senator|Sen|Rep|Governor|Gov|Mayor|Speaker|Judge"
    "|Justice|General|Gen|Col|Lt|Sgt|Capt|Pope|Queen|Sir|Dame|Mr|Mrs|Ms|Dr|Prof|Professor|Rev|CEO"
)
_LEADING_TITLE = re.compile(rf"^.*\b(?:{_TITLES})\.? (?=\w)")
_TITLE_BEFORE = re.compile(rf"\b({_TITLES})\.? $")
_LONGEST_TITLE = 12
_DIRECTIONS = frozenset(("North", "South", "East", "West", "Central"))
# A party and a state, as in "Nancy Pelosi (D-Calif.)".
_SEAT = re.compile(r"[DR]-(?:[A-Z]{2}\b|[A-Z]\w*[.)])")
# A handle, words run together in a hashtag, or the signature of an embedded post.
_SOCIAL_MARKUP = re.compile(r"(?<=@)\w|(?<=#)\w*[a-z][A-Z]|#\w*[a-z][A-Z]|(?<=— )[^\n(]{1,40}\(@")
_TRIMMINGS = re.compile(r"^(?:the |The (?=\S+ )|[^\w@]+)|(?:['’][sS]?|[^\w.)!+]+)$")
_OPTIONAL_PARTS = re.compile(
    r"^the |^us (?=\w+ \w|army|navy|senate|congress|house)"
    r"| (?:inc|corp|corporation|company|co|ltd|llc|plc|ag|gmbh)$"
)


def names_in(article: Article, tagged: TaggedText, title_end: int) -> list[Name]:
    """The most mentioned, without the credits of publishers and agencies."""
    names: dict[str, Name] = {}
    introduced: set[str] = set()
    styled_until = title_end if is_title_case(tagged.text[:title_end]) else 0
    openings = {tokens[0].start for tokens in tagged.sentences}
    lang, text = article.lang or "", article.text[:SEARCHED_CHARACTERS]
    for mention in _with_compounds_joined(tagged, lang):
        if not _may_be_subject(mention, tagged.text, article):
            continue
        form, key = _form_and_key(mention.text, mention.type, lang)
        if len(key) < 2 or not form[0].isalnum() or form.islower():
            continue
        is_certain = mention.start >= styled_until or form in text
        if text and not is_certain and (" " in form or not is_proper_name(form, lang)):
            continue
        if mention.start in openings and _is_common_word(form, text):
            continue
        if (name := names.get(key)) is None:
            name = names[key] = Name(key=key, in_title=mention.start < title_end)
        name.weight += 1
        name.certain |= is_certain
        name.forms[form] = name.forms.get(form, 0) + 1
        name.types[mention.type] = name.types.get(mention.type, 0) + 1
        if mention.type == "PER" and mention.start >= title_end and key not in introduced:
            introduced.add(key)
            name.title = _title_of(mention, form, tagged.text)
            # A full name comes first. After "President Obama", "Michelle Obama" is someone else.
            if (bare := names.get(surname(key))) and bare.title not in (None, name.title):
                bare.apart += (key,)
    united = [
        name
        for name in unite(names.values())
        if name.in_title or name.type == "PER" or not is_publisher_name(name.form, article)
    ]
    return sorted(united, key=lambda name: -name.weight)[:_NAMES_KEPT]


def without_title(person: str) -> str:
    return _LEADING_TITLE.sub("", person)


def _with_compounds_joined(tagged: TaggedText, lang: str) -> list[Mention]:
    """A hyphen makes one name of a direction and a common word, but "China-Japan" is two."""
    joined = tagged.entities[:1]
    for mention in tagged.entities[1:]:
        last = joined[-1]
        parts = (last.text, mention.text)
        if (
            tagged.text[last.end : mention.start] == "-"
            and not _DIRECTIONS.isdisjoint(parts)
            and not any(is_proper_name(part, lang) for part in parts)
        ):
            joined[-1] = Mention(last.start, mention.end, "-".join(parts), last.type)
        else:
            joined.append(mention)
    return joined


def _may_be_subject(mention: Mention, text: str, article: Article) -> bool:
    if mention.type not in _TYPES or len(mention.text) > _LONGEST_NAME:
        return False
    if _SEAT.match(text, mention.start) or _SOCIAL_MARKUP.match(text, mention.start):
        return False
    is_outlet = mention.type == "ORG" and is_outlet_name(mention.text, article)
    span = mention.start, mention.end
    return not (is_outlet and (is_credit(text, *span) or is_label(text, *span)))


def _is_common_word(form: str, text: str) -> bool:
    """Whether the text has it in lower case. If it is a name too, other mentions will show it."""
    return form.istitle() and f" {form.lower()} " in text


@lru_cache(maxsize=50_000)
def _form_and_key(text: str, type: str, lang: str) -> tuple[str, str]:
    form = _TRIMMINGS.sub("", " ".join(text.split()))
    if type == "PER":
        form = without_title(form)
    if lang == "en":
        # English names do not inflect, and lemmas would make "William" of "Williams".
        key = without_accents(form).lower().replace(".", "").replace("-", " ")
    else:
        key = key_of(form, lang)
    key = " ".join(key.replace(",", " ").replace("’", "'").split())
    return form, key if type == "PER" else long_form(_OPTIONAL_PARTS.sub("", key))


def _title_of(mention: Mention, form: str, text: str) -> str | None:
    start = max(mention.start, text.find(form, mention.start, mention.end))
    found = _TITLE_BEFORE.search(text, max(0, start - _LONGEST_TITLE), start)
    # "Sen." and "Senator" are one title.
    return found[1][:3] if found else None
