"""The paper's stages before polarity: who is named in a text, and in which sentence."""

from collections import Counter
from collections.abc import Sequence

import regex

from newsloom.phrases.aliases import acronyms
from newsloom.phrases.names import surname, without_kind
from newsloom.records import Entity
from newsloom.sentiment.passages import Passage
from newsloom.sentiment.targets import word_pattern
from newsloom.text.sentences import sentence_spans

# A text this short is one remark, even in several sentences: "Smith again. What a clown."
_ONE_REMARK = 300
_LONGEST_SENTENCE = 1000


class EntityFinder:
    """Finds a story's entities in its articles and posts, under the names that people use.

    It is given all the entities, since a surname that two of them share stands for neither.
    """

    def __init__(self, entities: Sequence[Entity]) -> None:
        short = [(form, entity.name) for entity in entities for form in _short_forms(entity)]
        claims = Counter([*(form for form, _ in short), *(entity.name for entity in entities)])
        owners = {entity.name: entity.name for entity in entities}
        owners |= {form: name for form, name in short if claims[form] == 1}
        forms = sorted(owners, key=len, reverse=True)
        self._owners = [owners[form] for form in forms]
        alternatives = "|".join(f"({_pattern(form)})" for form in forms) or "(?!)"
        self._names = regex.compile(rf"(?<!\w)(?:{alternatives})(?!\w)")

    def passages(self, text: str) -> dict[str, Passage]:
        """For each entity that the text names, the first sentence that does."""
        found: dict[str, Passage] = {}
        for start, end in sentence_spans(text) if len(text) > _ONE_REMARK else [(0, len(text))]:
            sentence = text[start:end][:_LONGEST_SENTENCE]
            for mention in self._names.finditer(sentence):
                entity = self._owners[mention.lastindex - 1]
                found.setdefault(entity, Passage(sentence, mention.span()))
        return found


def _short_forms(entity: Entity) -> set[str]:
    words = entity.name.replace(".", "").split()
    if len(words) < 2:
        return set()
    if entity.type == "PER":
        last = surname(" ".join(words).lower())
        return {word for word in words if word.lower() == last}
    forms = {letters.upper() for letters in acronyms(entity.name.lower()) if len(letters) > 2}
    # One word would be too little: "American" is no airline.
    if entity.type == "ORG" and 2 <= len(short := without_kind(words)) < len(words):
        forms.add(" ".join(short))
    return forms


def _pattern(form: str) -> str:
    """One word needs its capital, or "May" and "Apple" would be found where they are no names."""
    words = [word_pattern(word) for word in form.split()]
    if len(words) == 1:
        return f"{words[0]}|{word_pattern(form.upper())}"
    # With no space it is a hashtag or a handle.
    return "(?i:" + r"[\s_]*".join(words) + ")"
