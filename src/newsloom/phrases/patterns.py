"""The paper's phrases: whatever matches a pattern of parts of speech."""

import re
from collections import Counter
from collections.abc import Sequence
from string import ascii_lowercase

from newsloom.phrases.compounds import join_compounds
from newsloom.phrases.tags import Phrase
from newsloom.settings import PARTS_OF_SPEECH
from newsloom.text.tagger import TaggedText

_LETTER = dict(zip(PARTS_OF_SPEECH, ascii_lowercase, strict=False))
_LONGEST_FORM = 80


class Patterns:
    """Patterns such as `ADJ+ NOUN|PROPN`, run as regular expressions over a letter a word."""

    def __init__(self, patterns: Sequence[str]) -> None:
        self._expressions = [re.compile("".join(map(_term, p.split()))) for p in patterns]

    def phrases(self, tagged: TaggedText) -> list[Phrase]:
        """Each spelling that matches, with the number of times that it does."""
        forms: Counter[str] = Counter()
        for sentence in tagged.sentences:
            words = join_compounds(tagged.text, sentence)
            letters = "".join([_LETTER.get(word.pos, " ") for word in words])
            spans = {
                found.span()
                for expression in self._expressions
                for found in expression.finditer(letters)
                if found[0]
            }
            forms.update(
                tagged.text[words[first].start : words[stop - 1].end]
                for first, stop in sorted(spans)
            )
        return [Phrase(form, n, n) for form, n in forms.items() if len(form) <= _LONGEST_FORM]


def _term(term: str) -> str:
    choices = term.rstrip("?*+")
    return f"[{''.join(_LETTER[pos] for pos in choices.split('|'))}]{term[len(choices) :]}"
