"""The paper's stages before polarity: who is named in a text, and in which sentence."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

import regex

from newsloom.phrases.aliases import acronyms
from newsloom.phrases.names import surname, without_kind
from newsloom.records import Entity
from newsloom.sentiment.passages import Passage
from newsloom.sentiment.targets import word_pattern
from newsloom.text.credits import is_credit
from newsloom.text.sentences import sentence_spans
from newsloom.text.stop_words import stop_words
from newsloom.text.words import is_in_dictionary

# A text this short is one remark, even in several sentences: "Smith again. What a clown."
_ONE_REMARK = 300
_LONGEST_SENTENCE = 1000


class EntityFinder:
    """Finds a story's entities in its articles and posts, under the names that people use.

    It is given all the entities, since a surname that two of them share stands for neither.
    """

    def __init__(self, entities: Sequence[Entity], lang: str) -> None:
        self._organisations = {entity.name for entity in entities if entity.type == "ORG"}
        short = [(form, entity.name) for entity in entities for form in _short_forms(entity, lang)]
        claims = Counter([*(form for form, _ in short), *(entity.name for entity in entities)])
        owners = {entity.name: entity.name for entity in entities}
        owners |= {form: name for form, name in short if claims[form] == 1}
        forms = sorted(owners, key=len, reverse=True)
        self._owners = [owners[form] for form in forms]
        alternatives = "|".join(f"({_pattern(form)})" for form in forms) or "(?!)"
        self._names = regex.compile(rf"(?<!\w)(?:{alternatives})(?!\w)")

    def passages(self, *texts: str) -> dict[str, Passage | None]:
        """For each entity that the texts name, the first sentence that does.

        An organisation that is only cited as a source has None: that takes no stance towards it.
        """
        found: dict[str, Passage | None] = {}
        for remark in chain.from_iterable(map(_remarks, texts)):
            for mention in self._names.finditer(remark):
                entity = self._owners[mention.lastindex - 1]
                if found.get(entity) is None:
                    is_cited = entity in self._organisations and is_credit(remark, *mention.span())
                    found[entity] = None if is_cited else Passage(remark, mention.span())
        return found


def _remarks(text: str) -> list[str]:
    spans = sentence_spans(text) if len(text) > _ONE_REMARK else [(0, len(text))]
    return [text[start:end][:_LONGEST_SENTENCE] for start, end in spans]


def _short_forms(entity: Entity, lang: str) -> set[str]:
    words = entity.name.replace(".", "").split()
    if len(words) < 2:
        return set()
    if entity.type == "PER":
        last = surname(" ".join(words).lower())
        return {word for word in words if word.lower() == last}
    short = without_kind(words) if entity.type == "ORG" else words
    # Shouted, a short stop word would pass for initials: "THIS IS".
    forms = {
        initials.upper()
        for initials in acronyms(entity.name.lower())
        if len(initials) > 2 or (len(initials) == 2 and initials not in stop_words(lang))
    }
    # One word is enough only if it is no ordinary one: "Chrysler", but "American" is no airline.
    if short != words and (len(short) > 1 or not is_in_dictionary(short[0], lang)):
        forms.add(" ".join(short))
    return forms


def _pattern(form: str) -> str:
    """One word needs its capital, or "May" and "Apple" would be found where they are no names."""
    words = [word_pattern(word) for word in form.split()]
    if len(words) == 1:
        return f"{words[0]}|{word_pattern(form.upper())}"
    # With no space it is a hashtag or a handle.
    return "(?i:" + r"[\s_]*".join(words) + ")"
