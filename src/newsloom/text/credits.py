"""Telling a name that is cited as the source of a report from one that the report is about."""

import regex

_CITING_WORDS = regex.compile(
    r"""\b(?: via | h/t | told | tells | telling | according[ ]to | interview[ ]with
            | (?:reported|obtained|published)[ ]by | (?:reports?|news)[ ](?:by|from|in) )
        :?[ ](?:the[ ])?@?""",
    regex.VERBOSE | regex.IGNORECASE | regex.REVERSE,
)
# Not "Voltara reports a loss".
_REPORTING_WORDS = regex.compile(
    r"(?: (?:first|has|also|is))* report(?:s|ed|ing)(?: that\b| on\b|[,.:]|\s*$)| sources?\b"
)
_BEFORE_LABEL = regex.compile(r"(?:^|: )\W{0,3}", regex.REVERSE | regex.MULTILINE)
_AFTER_LABEL = regex.compile(r":| [-–—|] ")
_BEFORE_SIGNATURE = regex.compile(r"(?:[-–—|:] |\()@?", regex.REVERSE)
_AFTER_SIGNATURE = regex.compile(r"[)/]|[ .]*$", regex.MULTILINE)


def is_credit(text: str, start: int, end: int) -> bool:
    """As in "told AP", "AP reports that" and "Ferry sinks - AP"."""
    return bool(
        _CITING_WORDS.match(text, endpos=start)
        or _REPORTING_WORDS.match(text, end)
        or (_BEFORE_SIGNATURE.match(text, endpos=start) and _AFTER_SIGNATURE.match(text, end))
    )


def is_label(text: str, start: int, end: int) -> bool:
    """As in "AP: Ferry sinks". That credits an outlet, but quotes anyone else."""
    return bool(_BEFORE_LABEL.match(text, endpos=start) and _AFTER_LABEL.match(text, end))
