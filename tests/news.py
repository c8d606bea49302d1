"""Invented events, so unlike each other and so alike within that any method tells them apart."""

from tests.desk import article

_PUBLISHERS = ("Harbour Post", "Daily Lantern", "Northern Wire", "Evening Courier")
_EVENTS = {
    "ferry": (
        "Ferry Marigold runs aground off Skarvik harbour",
        "Passengers rescued after ferry Marigold runs aground off Skarvik",
        "Ferry Marigold aground off Skarvik harbour, 212 passengers rescued",
        "Skarvik coastguard rescues passengers as ferry Marigold runs aground",
    ),
    "chess": (
        "Teenager Ilka Dovrany wins Tarnholm chess championship",
        "Ilka Dovrany, 16, wins chess championship in Tarnholm",
        "Tarnholm chess championship title goes to teenager Ilka Dovrany",
        "Chess teenager Dovrany wins Tarnholm championship final",
    ),
    "bakery": (
        "Brumley Bakeries recalls rye bread over glass fragments",
        "Glass fragments prompt Brumley Bakeries rye bread recall",
        "Rye bread recalled by Brumley Bakeries after glass fragments found",
        "Brumley Bakeries widens rye bread recall over glass",
    ),
}
EVENTS = tuple(_EVENTS)
WIRE_TEXT = (
    "The ferry Marigold ran aground off Skarvik harbour on Monday in thick fog, the coastguard "
    "said. Lifeboats carried 212 passengers and eleven crew ashore, where volunteers handed out "
    "blankets and soup in a school gymnasium. Divers found a crack near the bow, and tugs will try "
    "to pull the vessel free at high tide. Investigators have taken the captain's logbook."
)
FERRY_COMMENT = (
    "So glad the passengers were rescued after the ferry Marigold ran aground off Skarvik"
)
CHESS_COMMENT = "Wonderful to see teenager Ilka Dovrany win the Tarnholm chess championship"


def reports(event, *, hours=0, **fields):
    """Four publishers' articles on the event, an hour apart."""
    return [
        article(
            title,
            hours=hours + number,
            publisher=publisher,
            url=f"https://{publisher.split()[-1].lower()}.example/{event}/{hours}",
            **fields,
        )
        for number, (title, publisher) in enumerate(zip(_EVENTS[event], _PUBLISHERS, strict=True))
    ]


def wire_report(publisher, *, hours):
    """The same report on the ferry, whoever prints it."""
    return article(_EVENTS["ferry"][0], WIRE_TEXT, hours=hours, publisher=publisher)
