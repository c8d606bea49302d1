"""Hyphenated compounds as single words."""

from newsloom.text.tagger import Token

_NOUNS = ("NOUN", "PROPN")


def join_compounds(text: str, sentence: list[Token]) -> list[Token]:
    """A compound is a noun if it ends in one, and otherwise an adjective: "state-owned"."""
    if "-" not in text[sentence[0].start : sentence[-1].end]:
        return sentence
    joined: list[Token] = []
    for token in sentence:
        if (
            len(joined) > 1
            and text[joined[-2].end : token.start] == "-"
            and text[token.start].isalnum()
            and text[joined[-2].start].isalnum()
        ):
            pos = joined[-2].pos if token.pos == "NUM" else token.pos
            joined[-2:] = [Token(joined[-2].start, token.end, pos if pos in _NOUNS else "ADJ")]
        else:
            joined.append(token)
    return joined
