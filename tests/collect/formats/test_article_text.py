import pytest

from newsloom.collect.formats.article_text import article_text
from tests.feed_server import page

TITLE = "Harbour bridge reopens"
TEASER = "The harbour bridge reopened on Monday after repairs."
STORY = "\n".join(
    f"{TEASER} Engineers replaced cable number {number} and tested the deck with loaded lorries."
    for number in range(12)
)
COOKIES = (
    "We and our partners use cookies to measure audiences and to show you tailored content.\n"
    "Choose Accept to agree, or open the privacy settings to withdraw your consent at any time."
)


def text_of(html, title=TITLE, teaser=TEASER):
    return article_text(html, title, teaser)


def test_text_has_the_paragraphs_without_headline_menu_or_footer():
    assert text_of(page(TITLE, STORY)) == STORY


@pytest.mark.parametrize(
    "wall",
    [
        pytest.param(page("Before you go on", COOKIES), id="consent"),
        pytest.param(page(TITLE, f"{TEASER}\n{COOKIES}"), id="consent under the lead"),
        pytest.param(page(TITLE, f"{TEASER}\nSubscribe now to continue reading."), id="paywall"),
        pytest.param(
            page(TITLE, STORY[:300]).replace(
                "<head>",
                '<head><script type="application/ld+json">{"isAccessibleForFree": false}</script>',
            ),
            id="marked as paid",
        ),
        pytest.param(
            page("Oops", "We could not find what you were looking for. Sorry."), id="error"
        ),
        pytest.param("<html><body><div id='app'></div></body></html>", id="empty"),
    ],
)
def test_wall_is_not_taken_for_the_article(wall):
    assert text_of(wall) is None


def test_whole_article_that_ends_with_an_offer_is_kept():
    assert text_of(page(TITLE, f"{STORY}\nAlready a subscriber? Thank you.")).startswith(STORY)


def test_article_about_cookies_is_kept():
    title = "Regulator fines site over cookie banner"
    assert text_of(page(title, COOKIES), title, teaser="") == COOKIES
