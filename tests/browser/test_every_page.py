"""What must hold on each page, checked in a browser with every field full of markup."""

import re

from newsloom.collect.networks.lookups import Lookup, lookups
from newsloom.newsroom import Alert, AlertLog, Link, Marks, OurPublishers, Rule, Watchlists
from newsloom.records import (
    Appraisal,
    Correction,
    Entity,
    FirstReport,
    Moment,
    Quote,
    Reaction,
    Relation,
    Revision,
    Sentiment,
    Source,
    Stance,
)
from newsloom.store.shelves import appraisals
from newsloom.web.rendering import address
from tests.web.stock import NOON, add_story, article, decide, hours, post

MARKUP = """"'></title></textarea><img id=planted src=x>{{7*7}}&amp;dock"""
# The colour of each piece of text, with that of the nearest background behind it.
TEXT_COLOURS = """() => [...document.querySelectorAll("body *")]
    .filter(node => !node.matches("title, option"))
    .filter(node => [...node.childNodes].some(child => child.data?.trim()))
    .map(node => {
        let behind = node;
        while (getComputedStyle(behind).backgroundColor == "rgba(0, 0, 0, 0)")
            behind = behind.parentElement;
        const { fill, color } = getComputedStyle(node);
        return [node.matches("svg *") ? fill : color, getComputedStyle(behind).backgroundColor];
    })"""

UNNAMED = """() => [...document.querySelectorAll("input, select, textarea, button, a")]
    .filter(node => !node.hidden && node.type != "hidden")
    .filter(node => !(node.textContent.trim() || node.ariaLabel || node.labels?.length))
    .map(node => node.outerHTML)"""


def fill_every_field(store, words):
    """Gives the addresses of the pages."""
    url, long = f"https://herald.example/{words}", f"{words} {'unbroken' * 15}"
    fields = {"title": long, "text": long, "publisher": long, "url": url, "source": long}
    voice = {"text": long, "author": long, "platform": long, "url": url}
    many = Reaction(positive=4, neutral=5, negative=6, shares=1, unscored=1)
    add_story(
        store,
        "s",
        [
            article("a", revisions=(Revision(long, NOON),), **fields),
            article("b", 1, copy_of="a", **fields),
        ],
        [
            post("p", sentiment=Sentiment("negative", {}), **voice),
            post("q", sentiment=Sentiment("positive", {}), **voice),
            post("r", lang=words, **voice),
        ],
        headline=long,
        phrases=(long,),
        entities=(Entity(long, "PER", 2), Entity(words, "ORG", 1)),
        summary=(Quote(long, "a", long, url),),
        first_report=FirstReport((long,), Moment(NOON)),
        joined={long: Moment(NOON), words: Moment(NOON)},
        reaction=many,
        reaction_by={long: {long: many, words: Reaction(positive=40)}},
        typical_posts={"negative": ("p",)},
        timeline=hours(2, 1),
    )
    add_story(store, "t", headline=long, heat=-1.0)
    decide(store, relations=[Relation("s", "t", 0.5)])
    appraisals(store).put("s", Appraisal(stances=(Stance(long, many, many),), moods={long: 3}))
    lookups(store).put("s", {"bluesky": Lookup(due=NOON, at=NOON, problem=long)})
    store.save_source(Source(url=url, title=long, folder=long, error=f"`{long}`"))
    store.add([article("failed")])
    store.fail("failed", long)
    refused = {"state": "refused", "refusal": long, "story": "s", "target": "t"}
    store.add_correction(Correction(action="move", items=("a",), made=NOON, **refused))
    OurPublishers(store).set([long])
    Marks(store).claim("s", long, NOON)
    watchlist = Watchlists(store).add(words, Rule(words=(words, "dock")), long, NOON)
    told = {"headline": long, "watchlists": (words,), "reasons": (long,), "publishers": 1}
    alert = Alert(
        number=1, raised=NOON, kind="match", story="s", links=(Link(long, long, url),), **told
    )
    AlertLog(store).put([alert])
    return [
        *("/", "/stories/s", "/stories/s/metagraph", "/stories/s/target?items=a", "/articles/a"),
        *("/coverage?view=ours", "/marked", "/publishers", "/corrections", "/alerts", "/sources"),
        *("/stories/s/compare", "/stories/s/compare?other=t", "/?order=biggest&since=2016-05-01"),
        f"/watchlists/{watchlist.id}",
        address("/search", q="dock", entity=words),
        address("/entity", name=long),
    ]


def contrast(*colours):
    def luminance(colour):
        channels = [int(value) / 255 for value in re.findall(r"\d+", colour)]
        r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
        return 0.2126 * r + 0.7152 * g + 0.0722 * b

    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


def test_every_page_keeps_markup_as_text_fits_a_phone_and_can_be_read(store, open_tab, subtests):
    pages, tab = fill_every_field(store, MARKUP), open_tab(notice=MARKUP)
    hosts, complaints = set(), []
    tab.on("request", lambda request: hosts.add(request.url.split("/")[2]))
    tab.on("console", lambda message: complaints.append(message.text))
    tab.on("pageerror", lambda error: complaints.append(error.message))
    tab.set_viewport_size({"width": 320, "height": 640})
    for page in [*pages, "/account"]:
        with subtests.test(page):
            assert tab.goto(page).ok
            tab.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
            assert MARKUP in tab.locator("main" if page in pages else "aside").text_content()
            assert tab.locator("body script, #planted").count() == 0
            assert tab.evaluate("document.documentElement.scrollWidth") == 320
            assert tab.locator("h1").count() == 1
            assert tab.evaluate(UNNAMED) == []
            pairs = {}
            for scheme in ("light", "dark"):
                tab.emulate_media(color_scheme=scheme)
                pairs[scheme] = set(map(tuple, tab.evaluate(TEXT_COLOURS)))
            assert pairs["light"].isdisjoint(pairs["dark"])
            assert [pair for pair in pairs["light"] | pairs["dark"] if contrast(*pair) < 4.5] == []
    assert len(hosts) == 1
    assert complaints == []
