"""What kind of document some bytes are, their XML or HTML tree, and HTML as plain text."""

import re
from html import escape, unescape

from lxml import etree, html

from newsloom.collect.errors import SourceError
from newsloom.collect.formats.decoding import decode

MAX_MEGABYTES = 10
PAGE_TYPES = ("text/html", "application/xhtml+xml", "application/octet-stream")

_OPENING_BYTES = 65_536
_COMMENT_OR_ROOT = re.compile(
    r"<!--.*?(?:-->|$)|<(?:\w+:|!doctype (?=html))?"
    r"(rss|feed|rdf|urlset|sitemapindex|opml|html|head|body)[\s>/]",
    re.IGNORECASE | re.DOTALL,
)
_BARE_AMPERSAND = re.compile(r"(<!\[CDATA\[.*?(?:\]\]>|$))|&(#?\w+;)?", re.DOTALL)
_BLOCK_EDGE = re.compile(
    r"</?(?:p|div|br|hr|[uod]l|li|d[td]|table|t[rdh]|pre|blockquote|h[1-6]|section|article"
    r"|figure|figcaption)[\s/>]",
    re.IGNORECASE,
)
_UNREAD = ("script", "style", "template", "iframe", "noscript")
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


def opening_of(body: bytes) -> str:
    """The document's start, right in its ASCII characters whatever the encoding."""
    return body[:_OPENING_BYTES].replace(b"\0", b"").decode("ascii", "ignore").lstrip()


def root_of(body: bytes) -> str | None:
    """The first element that tells the kind of document, in lower case. `html` is any page."""
    root = find_root(opening_of(body))
    name = root[1].lower() if root else None
    return "html" if name in ("head", "body") else name


def find_root(markup: str) -> re.Match[str] | None:
    """Entities can only be declared before the root, so a parser that starts there meets none."""
    return next((found for found in _COMMENT_OR_ROOT.finditer(markup) if found[1]), None)


def parse_xml(body: bytes, charset: str | None = None) -> tuple[etree._Element, bool]:
    """As much of the tree as can be read, and whether the document is damaged."""
    markup = _CONTROLS.sub(" ", decode(body, charset))
    root = find_root(markup)
    # Left to recover by itself, the parser would cut `&page=2` out of a link.
    markup = _BARE_AMPERSAND.sub(_escaped, markup[root.start() if root else 0 :])
    parser = etree.XMLParser(recover=True, resolve_entities=False, no_network=True)
    tree = etree.fromstring(markup.encode(), parser) if root else None
    if tree is None:
        raise SourceError("The XML is damaged, and nothing of it can be read.")
    return tree, bool(parser.error_log)


def _escaped(found: re.Match[str]) -> str:
    return found[1] or escape(unescape(found[0]))


def parse_html(markup: str) -> html.HtmlElement:
    """The tree of a page or a fragment, however broken or empty."""
    return html.document_fromstring(f"<html>{_CONTROLS.sub(' ', markup)}")


def plain_text(markup: str) -> str:
    """The words of an HTML fragment, one paragraph a line."""
    markup = markup.replace("\n", " ").replace("\r", " ")
    if "<" not in markup and "&" not in markup:
        return tidy(markup)
    # Unlike a line feed, this break is not white space that the parser may drop.
    tree = parse_html("<body>" + _BLOCK_EDGE.sub("\N{LINE SEPARATOR}\\g<0>", markup))
    etree.strip_elements(tree, *_UNREAD, with_tail=False)
    return tidy(tree.text_content())


def tidy(text: str) -> str:
    """The text without control characters, runs of spaces or empty lines."""
    if text.isprintable():
        return " ".join(text.split())
    lines = (" ".join(line.split()) for line in _CONTROLS.sub(" ", text).splitlines())
    return "\n".join(filter(None, lines))
