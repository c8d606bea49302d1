"""Links inside running text."""

import re

# Closing punctuation belongs to the sentence, and a bracket only to a link that opened it.
URL = re.compile(
    r"(?:https?://|\bwww\.|\bpic\.twitter\.com/)(?:\([^\s()<>]*\)|[^\s()<>\"“”«»])+"
    r"(?<![.,;:!?…'’\]])",
    re.IGNORECASE,
)


def find_links(text: str) -> list[str]:
    return URL.findall(text)
