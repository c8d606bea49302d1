"""Bytes to text, and HTML to plain text."""

import re

from bs4.dammit import UnicodeDammit
from lxml import etree, html

_BLOCKS = (
    *("p", "div", "br", "hr", "li", "dt", "dd", "tr", "td", "th", "pre", "blockquote"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "section", "article", "figure", "figcaption"),
)
_UNREAD = ("script", "style", "template", "iframe", "noscript")
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ufffe\uffff]")


def decode(body: bytes, charset: str | None = None, *, is_html: bool = False) -> str:
    # UTF-8 goes before what is declared: it is often mislabelled, and never valid by accident.
    encodings = ["utf-8", charset] if charset else ["utf-8"]
    return UnicodeDammit(body, user_encodings=encodings, is_html=is_html).unicode_markup or ""


def parse_html(markup: str) -> html.HtmlElement:
    """The tree of a page or a fragment, however broken or empty."""
    return html.document_fromstring(f"<html>{_CONTROLS.sub(' ', markup)}")


def plain_text(markup: str) -> str:
    """The words of an HTML fragment, one paragraph a line."""
    tree = parse_html(f"<body>{' '.join(markup.split())}")
    etree.strip_elements(tree, *_UNREAD, with_tail=False)
    for element in list(tree.iter(*_BLOCKS)):
        element.addprevious(_line_break())
        element.insert(len(element), _line_break())
    return tidy(tree.text_content())


def tidy(text: str) -> str:
    """The text without control characters, runs of spaces or empty lines."""
    lines = (" ".join(line.split()) for line in _CONTROLS.sub(" ", text).splitlines())
    return "\n".join(filter(None, lines))


def _line_break() -> html.HtmlElement:
    element = html.Element("span")
    element.text = "\n"
    return element
