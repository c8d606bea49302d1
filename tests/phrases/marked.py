"""Text with its tags written in, so that a test does not depend on a model's judgement."""

import re

from newsloom.records import Mention
from newsloom.text.tagger import TaggedText, Token
from tests.desk import article

_MARKED = re.compile(
    r"\[(?P<name>[^\]]+)\|(?P<type>\w+)\]|(?P<word>\w+|\S)(?:/(?P<pos>[A-Z]+))?|\s"
)


def tagged(marked):
    """`old/ADJ bridge/NOUN in [Port Sellen|LOC]`. Each line is a sentence; other words are X."""
    text, sentences, entities = "", [[]], []
    for found in _MARKED.finditer(marked):
        start = len(text)
        text += found["name"] or found["word"] or found[0]
        if found["name"]:
            entities.append(Mention(start, len(text), found["name"], found["type"]))
            sentences[-1] += [
                Token(
                    start + word.start(), start + word.end(), "DET" if word[0] == "the" else "PROPN"
                )
                for word in re.finditer(r"\S+", found["name"])
            ]
        elif found["word"]:
            sentences[-1].append(Token(start, len(text), found["pos"] or "X"))
        elif found[0] == "\n":
            sentences.append([])
    return TaggedText(text, [sentence for sentence in sentences if sentence], entities)


def read(function, marked_title, marked_lead="", rest="", **fields):
    """`function` of an article, its tagged title and lead, and the end of its title."""
    title, lead = tagged(marked_title).text, tagged(marked_lead).text
    report = article(title, f"{lead} {rest}".strip(), **fields)
    return function(report, tagged(f"{marked_title}\n{marked_lead}"), len(title))
