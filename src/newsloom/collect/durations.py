"""Lengths of time in words for an editor."""

from datetime import timedelta


def span_in_words(length: timedelta) -> str:
    for unit, seconds in (("day", 86_400), ("hour", 3600), ("minute", 60)):
        if length.total_seconds() >= seconds:
            number = round(length.total_seconds() / seconds)
            return f"{number} {unit}{'s' * (number > 1)}"
    return "under a minute"
