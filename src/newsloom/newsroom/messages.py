"""Alerts as messages for chat and mail, in which collected text can do nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import quote

from newsloom.newsroom.alerts import Alert

_LONGEST_TEXT = 300
_ZERO_WIDTH_SPACE = "\u200b"
# Several chats read Markdown and mentions even in what Apprise sends them as plain text, and they
# share no way to escape. So emphasis gets look-alikes, and mentions, tags and links are broken up.
_INERT = str.maketrans(
    {"*": "∗", "_": "ˍ", "`": "ˋ", "~": "∼", "|": "∣", "\\": "∖"}
    | {sign: sign + _ZERO_WIDTH_SPACE for sign in "@<]"}
)


@dataclass(frozen=True, slots=True)
class Message:
    """The title holds no collected text, since Apprise does not escape titles."""

    title: str
    body: str


def single_message(alert: Alert, desk_url: str) -> Message:
    lines = [f"“{_inert(alert.headline)}”", alert.desk_link(desk_url), _inert(alert.explanation)]
    lines += [
        f"From {_inert(link.publisher or 'the press')}: {quote(link.url, safe='%/:?#&=+,;')}"
        for link in alert.links
    ]
    return Message(f"Newsloom: {alert.label}", "\n".join(lines))


def digest_message(latest: Sequence[Alert], total: int, desk_url: str) -> Message:
    lines = [f"The latest {len(latest)}. All are on the desk: {desk_url}"] * (total > len(latest))
    lines += [f"{a.label}: “{_inert(a.headline)}” {a.desk_link(desk_url)}" for a in latest]
    return Message(f"Newsloom: {total:,} alerts", "\n".join(lines))


def _inert(text: str) -> str:
    line = "".join(filter(str.isprintable, " ".join(text.split())))
    return (line if len(line) <= _LONGEST_TEXT else f"{line[:_LONGEST_TEXT]}…").translate(_INERT)
