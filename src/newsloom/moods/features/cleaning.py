"""Posts with their markers found or removed, and URL, REF and TAG put in.

The patterns are for Polars, whose engine has no lookaround and takes linear time.
"""

from collections.abc import Iterable

import polars as pl

from newsloom.moods.labels import LabelSet, plain_marker

# Only this much of a text is read, which also keeps every sum of weights within 64 bits.
MAX_CHARACTERS = 10_000

_ENTITIES = {"&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#39;": "'"}
_NO_WORD_BEFORE, _NO_WORD_AFTER = r"(?-u:\b{start-half})", r"(?-u:\b{end-half})"
# These know every script's letters, and are slower.
_WORD_START, _WORD_END = r"\b{start-half}", r"\b{end-half}"
_URL = rf"(?i:https?://|{_NO_WORD_BEFORE}www\.|pic\.twitter\.com/)[!-~\p{{L}}]*[\p{{L}}0-9/]"
_NAME = r"[\p{L}\p{N}_][\p{L}\p{N}\p{M}_--\u{fe0f}\u{20e3}]*"
_MENTION = rf"{_NO_WORD_BEFORE}@{_NAME}(?:[.@-][0-9A-Za-z_]+)*"
_COMBINING = r"[\p{M}\u{1161}-\u{11c2}--\u{fe0f}]"
_HASHTAG = f"#{_NAME}"
_STYLE = r"[\u{fe0e}\u{fe0f}\p{Emoji_Modifier}]*"
_EMOTICON = (
    r">?[:;=]['’]?-?[()]+|(?:>?[:;=]-?(?:[\]\[/\\|*]+|[DPpOo]+)|: [()]+|\(-?[:;]|</?3+|\^_*\^|-_+-"
    rf"|{_NO_WORD_BEFORE}[xX]D+){_NO_WORD_AFTER}"
)


def readable(text: pl.Expr) -> pl.Expr:
    """With links and mentions replaced, so that nothing inside them passes for a marker."""
    text = text.fill_null("").str.head(MAX_CHARACTERS)
    # Composing is slow, and few texts have anything to compose.
    text = pl.coalesce(pl.when(text.str.contains(_COMBINING)).then(text).str.normalize("NFC"), text)
    text = text.str.replace_many(_ENTITIES).str.replace_all(_URL, " URL ")
    return text.str.replace_all(_MENTION, " REF ")


def sole_label(text: pl.Expr, labels: LabelSet) -> pl.Expr:
    """The label that a readable text is marked with, or null if it has none or several."""
    owners = [
        pl.when(pl.element().str.contains(f"^(?:{'|'.join(_patterns(markers))})$")).then(
            pl.lit(label)
        )
        for label, markers in labels.items()
    ]
    found = pl.concat_list(map(text.str.extract_all, _patterns(_all_markers(labels))))
    marks = found.list.eval(pl.coalesce(owners))
    return marks.list.agg(pl.when(pl.element().n_unique() == 1).then(pl.element().first()))


def unmarked(text: pl.Expr, labels: LabelSet) -> pl.Expr:
    """A readable text without the markers of `labels`. Other hashtags become TAG."""
    for pattern in _patterns(_all_markers(labels)):
        text = text.str.replace_all(pattern, " ")
    return text.str.replace_all(_HASHTAG, " TAG ")


def cleaned(text: pl.Expr, labels: LabelSet) -> pl.Expr:
    """What features are taken from. No emoticon stays, as any might be what gave the label.

    Emoji are left to the tokenizer, which reads each as a space.
    """
    return unmarked(readable(text), labels).str.replace_all(_EMOTICON, " ")


def tidy(text: pl.Expr) -> pl.Expr:
    return text.str.replace_all(r"[^\S\n]+", " ").str.strip_chars()


def _all_markers(labels: LabelSet) -> list[str]:
    return [marker for markers in labels.values() for marker in markers]


def _patterns(markers: Iterable[str]) -> list[str]:
    """The longest marker wins. Hashtags stand apart, so that only posts with a # pay for them."""
    ordered = sorted(set(map(plain_marker, markers)), key=lambda marker: (-len(marker), marker))
    tags = "|".join(pl.escape_regex(marker) for marker in ordered if marker.startswith("#"))
    faces = "|".join(_face(marker) for marker in ordered if not marker.startswith("#"))
    return [pattern for pattern in (tags and rf"(?i:{tags}){_WORD_END}", faces) if pattern]


def _face(marker: str) -> str:
    if not marker.isascii():
        styled = "".join(pl.escape_regex(character) + _STYLE for character in marker)
        if marker.lower() != marker.upper() and marker.isalpha():
            # A word such as ура is no marker inside культура. Chinese, with no case, has no spaces.
            return f"{_WORD_START}{styled}{_WORD_END}"
        return rf"{styled}(?:\u{{200d}}\p{{Extended_Pictographic}}{_STYLE})*"
    # The last character may be drawn out, as in :))).
    before = _NO_WORD_BEFORE if marker[0].isalnum() else ""
    return f"{before}{pl.escape_regex(marker)}+{_NO_WORD_AFTER}"
