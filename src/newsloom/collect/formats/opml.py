"""OPML subscription lists, in and out."""

from collections.abc import Iterable

from lxml import etree

from newsloom.collect.errors import SourceError
from newsloom.collect.formats.markup import MAX_MEGABYTES, parse_xml, root_of, tidy
from newsloom.credentials import display_url
from newsloom.records import Source

_FOLDER_SEPARATOR = " / "


def parse_opml(body: bytes) -> list[Source]:
    """Any outline with an `xmlUrl` is a feed, and the rest are folders. URLs are as written."""
    if len(body) > MAX_MEGABYTES * 1_000_000:
        raise SourceError(f"It is over the limit of {MAX_MEGABYTES} MB.")
    if root_of(body) != "opml":
        raise SourceError("It is not an OPML list. Saved feeds and pages go to `newsloom import`.")
    sources = []
    for outline in parse_xml(body)[0].iter("{*}outline"):
        if url := _attribute(outline, "xmlurl"):
            folders = filter(None, map(_name, outline.iterancestors("{*}outline")))
            folder = _FOLDER_SEPARATOR.join(reversed(list(folders)))
            sources.append(Source(url=url, title=_name(outline) or None, folder=folder or None))
    if not sources:
        raise SourceError("It lists no feeds: no outline has an xmlUrl.")
    return sources


def write_opml(sources: Iterable[Source]) -> str:
    """The feeds and sitemaps in their folders, without logins and with keys masked. It is ASCII."""
    opml = etree.Element("opml", version="2.0")
    etree.SubElement(etree.SubElement(opml, "head"), "title").text = "Newsloom sources"
    body = etree.SubElement(opml, "body")
    folders: dict[tuple[str, ...], etree._Element] = {}
    for source in sources:
        if source.kind not in ("feed", "sitemap"):
            continue
        parent, path = body, tuple(source.folder.split(_FOLDER_SEPARATOR) if source.folder else ())
        for depth, name in enumerate(path, start=1):
            if path[:depth] not in folders:
                folders[path[:depth]] = etree.SubElement(parent, "outline", text=tidy(name))
            parent = folders[path[:depth]]
        url = tidy(display_url(source.url))
        title = tidy(source.title or url)
        etree.SubElement(parent, "outline", type="rss", text=title, title=title, xmlUrl=url)
    markup: bytes = etree.tostring(opml, pretty_print=True)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{markup.decode().rstrip()}'


def _name(outline: etree._Element) -> str:
    return _attribute(outline, "title") or _attribute(outline, "text")


def _attribute(outline: etree._Element, name: str) -> str:
    return next((tidy(value) for key, value in outline.items() if key.lower() == name), "")
