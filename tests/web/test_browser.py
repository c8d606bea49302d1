import re
import shutil
import socket
from threading import Thread

import pytest
import uvicorn
from playwright.sync_api import expect, sync_playwright

from newsloom.records import Entity, FirstReport, Moment, Quote, Reaction, Sentiment, Source
from newsloom.web import create_app
from tests.web.stock import NOON, add_story, article, post

CHROMIUM = shutil.which("chromium")
MARKUP = (
    """"'></title><script>window.ran = 1</script><img id=planted src=x> {{ 7*7 }} &amp; bridge"""
)
PAGES = ["/", "/stories/s", "/articles/b", "/search?q=bridge"]
# The colour of each piece of text, with that of the nearest background behind it.
TEXT_COLOURS = """() => [...document.querySelectorAll("body *")]
    .filter(node => [...node.childNodes].some(child => child.data?.trim()))
    .map(node => {
        let behind = node;
        while (getComputedStyle(behind).backgroundColor == "rgba(0, 0, 0, 0)")
            behind = behind.parentElement;
        return [getComputedStyle(node).color, getComputedStyle(behind).backgroundColor];
    })"""

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="There is no chromium on PATH.")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def desk_url(store):
    server = uvicorn.Server(
        uvicorn.Config(create_app(store, notice="A notice"), log_level="warning")
    )
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = Thread(target=server.run, args=([listener],))
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        server.should_exit = True
        thread.join()


@pytest.fixture
def tab(browser, desk_url):
    with browser.new_context(base_url=desk_url) as context:
        yield context.new_page()


def fill_every_field(store, words):
    url = f"https://herald.example/{words}"
    fields = {"title": words, "text": words, "publisher": words, "url": url, "source": words}
    voice = {"text": words, "author": words, "platform": words, "url": url}
    store.save_source(Source(url=url, title=words, error=words))
    add_story(
        store,
        "s",
        [article("a", **fields), article("b", 1, copy_of="a", **fields)],
        [
            post("p", sentiment=Sentiment("negative", {}), **voice),
            post("q", sentiment=Sentiment("positive", {}), **voice),
            post("r", lang=words, **voice),
        ],
        headline=words,
        phrases=(words,),
        entities=(Entity(words, "PER", 2),),
        summary=(Quote(words, "a", words, url),),
        first_report=FirstReport((words,), Moment(NOON)),
        reaction=Reaction(positive=4, neutral=5, negative=6, shares=1, unscored=1),
    )


def contrast(*colours):
    def luminance(colour):
        channels = [int(value) / 255 for value in re.findall(r"\d+", colour)]
        r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
        return 0.2126 * r + 0.7152 * g + 0.0722 * b

    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


def test_markup_stays_text_on_every_page(store, tab):
    fill_every_field(store, MARKUP)
    for address in PAGES:
        tab.goto(address)
        expect(tab.locator("main")).to_contain_text(MARKUP)
        assert tab.locator("script, #planted").count() == 0
    tab.get_by_role("searchbox").fill(MARKUP)
    tab.keyboard.press("Enter")
    expect(tab.locator("h1 q")).to_have_text(MARKUP)
    expect(tab.get_by_role("searchbox")).to_have_value(MARKUP)
    assert tab.locator("script, #planted").count() == 0


def test_pages_load_only_from_the_desk_and_break_none_of_its_policy(store, tab, desk_url):
    fill_every_field(store, "Old bridge shut")
    requests, complaints = [], []
    tab.on("request", lambda request: requests.append(request.url))
    tab.on("console", lambda message: complaints.append(message.text))
    for address in PAGES:
        tab.goto(address)
    assert f"{desk_url}/static/base.css" in requests
    assert all(url.startswith(f"{desk_url}/") for url in requests)
    assert complaints == []


def test_editor_reaches_a_folded_copy_by_keyboard_alone(store, tab):
    add_story(store, "s", [article("a"), article("b", 1, copy_of="a", text="The whole text.")])

    def press(*keys):
        for key in keys:
            tab.keyboard.press(key)

    tab.goto("/")
    press("Tab", "Enter", "Tab", "Tab", "Tab", "Enter")
    tab.wait_for_url("**/stories/s")
    expect(tab.get_by_text("Headline b")).to_be_hidden()
    press("Tab", "Enter", "Tab", "Tab", "Enter", "Tab", "Enter")
    expect(tab.get_by_text("The whole text.")).to_be_visible()


def test_nothing_spills_over_the_side_of_a_small_phone(store, tab):
    fill_every_field(store, "bridge " + "unbroken" * 20)
    tab.set_viewport_size({"width": 320, "height": 640})
    for address in PAGES:
        tab.goto(address)
        assert tab.evaluate("document.documentElement.scrollWidth") == 320


def test_all_text_has_wcag_aa_contrast_in_light_and_dark(store, tab):
    fill_every_field(store, "Old bridge shut")
    pairs = {"light": set(), "dark": set()}
    for address in PAGES:
        tab.goto(address)
        for scheme, found in pairs.items():
            tab.emulate_media(color_scheme=scheme)
            found.update(map(tuple, tab.evaluate(TEXT_COLOURS)))
    assert pairs["light"].isdisjoint(pairs["dark"])
    assert [pair for pair in pairs["light"] | pairs["dark"] if contrast(*pair) < 4.5] == []
