"""English tokens, cut much as the Penn Treebank cuts them, with links and handles kept whole."""

import regex

from newsloom.text.links import URL

_CLITIC = r"['’](?i:s|re|ve|ll|d|m|t)\b"
_TOKEN = regex.compile(
    rf"""
      \p{{Ll}}++(?=[ ,]|$)                             # most tokens, so it is tried first
    | (?i:{URL.pattern})
    | @\w+
    | (?:\p{{L}}\.){{2,}}                              # U.S., p.m.
    | (?i:inc|corp|ltd|bros|jr|sr|mrs?|dr|st)\.(?!$)
    | \p{{Lu}}\p{{Ll}}{{0,3}}\.(?=,|[ ][\p{{Lu}}\d])   # Gov. Brown, John F. Kennedy, Aug. 27
    | \d+(?:[.,:/]\d+)+\w*
    | (?i:n['’]t)\b | {_CLITIC}
    | (?!\p{{M}})\w+ (?<![nN](?=['’][tT]\b))
      (?: (?!{_CLITIC})['’&]\w+ | \.(?i:com|org|net)\b )*   # O'Brien, AT&T, Amazon.com
    | \.{{2,}} | -{{2,}}
    | \p{{Regional_Indicator}}{{1,2}}                  # \X is quadratic in a row of flags
    | (?=\S)\X
    """,
    regex.VERBOSE,
)


def token_spans(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """The start and end in `text` of each token of the sentence `text[start:end]`."""
    return [token.span() for token in _TOKEN.finditer(text, start, end)]


def words_at(text: str, spans: list[tuple[int, int]]) -> list[str]:
    """The tokens' text. A hyphen after a space is spelt as the dash that it stands for."""
    return [
        "--" if (word := text[start:end]) == "-" and text[start - 1 : start] == " " else word
        for start, end in spans
    ]
