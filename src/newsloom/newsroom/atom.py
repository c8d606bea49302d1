"""Alerts as an Atom feed (RFC 4287)."""

import re
from collections.abc import Sequence
from datetime import datetime
from uuid import NAMESPACE_URL, uuid5
from xml.etree.ElementTree import Element, SubElement, tostring

from newsloom.newsroom.alerts import Alert

_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def atom_feed(alerts: Sequence[Alert], desk_url: str, feed_url: str, now: datetime) -> bytes:
    """`feed_url` is written into the feed, so it should hold no token."""
    feed = Element("feed", xmlns="http://www.w3.org/2005/Atom")
    _text(feed, "id", uuid5(NAMESPACE_URL, feed_url).urn)
    _text(feed, "title", "Newsloom alerts")
    _text(feed, "updated", max((alert.raised for alert in alerts), default=now).isoformat())
    _text(SubElement(feed, "author"), "name", "Newsloom")
    SubElement(feed, "link", rel="self", href=feed_url)
    SubElement(feed, "link", rel="alternate", href=f"{desk_url}/")
    feed.extend([_entry(alert, desk_url) for alert in alerts])
    return _NOT_IN_XML.sub("", tostring(feed, "unicode", xml_declaration=True)).encode()


def _entry(alert: Alert, desk_url: str) -> Element:
    entry, raised = Element("entry"), alert.raised.isoformat()
    # Free of the desk's address, so that a reader shows nothing twice after a move.
    _text(entry, "id", uuid5(NAMESPACE_URL, f"newsloom:{alert.story}/{alert.number}/{raised}").urn)
    _text(entry, "title", f"{alert.label}: {alert.headline}")
    _text(entry, "updated", raised)
    _text(entry, "summary", alert.explanation)
    SubElement(entry, "link", rel="alternate", href=alert.desk_link(desk_url))
    for link in alert.links:
        SubElement(entry, "link", rel="related", href=link.url, title=link.title)
    for name in alert.watchlists:
        SubElement(entry, "category", term=name)
    return entry


def _text(parent: Element, tag: str, text: str) -> None:
    """Atom takes a text with no `type` as plain text."""
    SubElement(parent, tag).text = text
