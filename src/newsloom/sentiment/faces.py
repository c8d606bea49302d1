"""Emoji and emoticons that show a feeling, grouped so that rare ones learn from common ones."""

import re

SMILE, LAUGH, FROWN = ":)", ":D", ":("

_EMOJI = {
    SMILE: "😀😃😄😁😊☺🙂😇😍🥰😘😻🤩🥳😎🤗❤♥♡💕💖💗💓💞💙💚💛💜🧡🤍🫶👍👏🙌👌💪🎉🎊🥂🏆",
    LAUGH: "😂🤣😆😹",
    FROWN: "☹🙁😞😔😟😕😣😖😫😩😢😭😥😓😿💔😨😰😱😧😦😠😡🤬😤👿😒🙄😑🤦🤢🤮👎🖕💩🤡",
}
_EMOTICONS = {
    SMILE: r"[:;=]-?[)\]]+|\(-?:|<3+|\^_*\^",
    LAUGH: r"[:;=]-?[DPp]+|\b[xX]D+",
    FROWN: r">?[:=]['’]?-?[(\[]+|:-?[/\\]|</3+|-_+-",
}
_FACE_OF_EMOJI = {emoji: face for face, group in _EMOJI.items() for emoji in group}
_EMOTICON_PATTERNS = {face: re.compile(pattern) for face, pattern in _EMOTICONS.items()}

EMOTICON = re.compile(rf"(?:{'|'.join(_EMOTICONS.values())})(?![\w/])")


def has_face(text: str) -> bool:
    return not _FACE_OF_EMOJI.keys().isdisjoint(text) or EMOTICON.search(text) is not None


def face_of(token: str) -> str | None:
    """The group of an emoji or emoticon; None for any other token."""
    return _FACE_OF_EMOJI.get(token) or next(
        (face for face, pattern in _EMOTICON_PATTERNS.items() if pattern.fullmatch(token)), None
    )
