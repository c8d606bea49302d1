"""What is kept of an article once it has been tagged."""

import msgspec

from newsloom.phrases.names import Name


class Phrase(msgspec.Struct, array_like=True, gc=False):
    """An article's evidence for a phrase (`weight`), and for this `form` of it (`votes`)."""

    form: str
    weight: int
    votes: int
    in_title: bool = False


class Tags(msgspec.Struct, array_like=True, gc=False):
    """`recipe` stands for the format and the settings. `sentences` are spans of the lead."""

    recipe: int
    phrases: list[Phrase]
    names: list[Name]
    sentences: list[tuple[int, int]]

    def pack(self) -> bytes:
        return msgspec.msgpack.encode(self)


_decode = msgspec.msgpack.Decoder(Tags).decode


def unpack_tags(packed: bytes, recipe: int) -> Tags | None:
    """None if they were made in another way: they can always be made again from the article."""
    try:
        tags = _decode(packed)
    except msgspec.DecodeError:
        return None
    return tags if tags.recipe == recipe else None
