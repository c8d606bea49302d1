"""Label sets: which hashtags, emoticons and emoji stand for which mood."""

import tomllib
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TypeAlias

import msgspec

from newsloom.moods.method import MoodError

LabelSet: TypeAlias = Mapping[str, Sequence[str]]

MAX_MARKERS = 1000
_MAX_MARKER_LENGTH = 100
_MAX_FILE_BYTES = 1_000_000

# Markers that are as often ironic as not (🙂, 🙃, 💀, 👏) or name a topic (#war) are left out.
_DEFAULTS = {
    "anger": "😡 😠 🤬 😤 👿 🖕 💢 >:( >:-( #angry #anger #furious #outraged #pissed #annoyed",
    "disgust": "🤢 🤮 💩 #disgust #disgusted #disgusting #gross #yuck",
    "fear": "😨 😰 😱 😧 #fear #scared #afraid #terrified #scary #worried #anxious",
    "joy": "😀 😃 😄 😁 😊 ☺ 🥳 🎉 🤩 :) :-) =) :] :D :-D =D ^_^ #happy #joy #excited #yay",
    "laughter": "😂 🤣 😆 😹 xD XD #lol #lmao #funny #hilarious",
    "love": "❤ ♥ 😍 🥰 😘 😻 💕 💖 💗 💓 💞 🤍 🫶 <3 :* :-* #love #loveit",
    "sadness": "😢 😭 😞 😔 😥 ☹ 🙁 😿 💔 :( :-( :'( =( :[ </3 #sad #sadness #heartbroken",
    "surprise": "😲 😯 😳 🤯 :O :o :-O :-o #surprise #surprised #shocked #wow",
}
DEFAULT_LABELS: LabelSet = {label: tuple(markers.split()) for label, markers in _DEFAULTS.items()}


def read_labels(file: Path | str | None) -> LabelSet:
    """The label set in a TOML file of lines such as `joy = [":)", "#happy"]`, or the default."""
    if file is None:
        return DEFAULT_LABELS
    file = Path(file)
    try:
        if file.stat().st_size > _MAX_FILE_BYTES:
            raise ValueError("it is larger than 1 MB")
        text = file.read_text("utf-8-sig")
        written = msgspec.json.decode(text) if file.suffix == ".json" else tomllib.loads(text)
        labels = msgspec.convert(written, dict[str, tuple[str, ...]])
    except (OSError, ValueError, RecursionError, msgspec.MsgspecError) as error:
        raise MoodError(
            f"The label file {file} cannot be used: {error}. "
            'Write one line of TOML for each label, such as joy = [":)", "😀", "#happy"].'
        ) from error
    return checked(labels, f"The label file {file}")


def checked(labels: LabelSet, name: str = "The label set") -> LabelSet:
    """Refused unless every label has markers of its own."""
    if fault := next(_faults(labels), None):
        raise MoodError(
            f"{name} cannot be used: {fault}. Give each label a list of its own markers."
        )
    return labels


def _faults(labels: LabelSet) -> Iterator[str]:
    if not 1 <= sum(map(len, labels.values())) <= MAX_MARKERS:
        yield f"it must have from 1 to {MAX_MARKERS:,} markers"
    owners: dict[str, str] = {}
    for label, markers in labels.items():
        if not label.strip() or not markers or isinstance(markers, str):
            yield f"the label {label!r} lacks a name or markers"
        for marker in map(plain_marker, markers):
            if marker.split() != [marker] or len(marker) > _MAX_MARKER_LENGTH:
                yield f"a marker of {label} is empty, too long or has a space in it"
            if owners.setdefault(marker, label) != label:
                yield f"{marker} marks both {owners[marker]} and {label}"


def plain_marker(marker: str) -> str:
    """Without what does not tell markers apart: a hashtag's case, an emoji's style."""
    marker = unicodedata.normalize("NFC", marker).replace("\ufe0f", "")
    return marker.lower() if marker.startswith("#") else marker
