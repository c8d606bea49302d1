"""The article's text in a page, and whether it is the article at all and not a wall before it."""

import re
import warnings

from lxml import html

from newsloom.collect.formats.markup import parse_html, tidy

# Importing trafilatura warns of a proxy library that only its own downloader would use.
warnings.filterwarnings("ignore", "SOCKS support in urllib3")

_CONSENT = re.compile(
    r"cookie|consent|privacy (policy|settings|choices)|personali[sz]ed ads|enable javascript"
    r"|(are you|you are|you're) (not )?a (robot|human)|verify(ing)? (that )?you are|ad.?blocker"
    r"|einwilligung|datenschutz|werbung und tracking|confidentialité|privacidad|файл\w* куки",
    re.IGNORECASE,
)
_PAYWALL = re.compile(
    r"(subscribe|subscription|(sign|log) ?in|register|account)\b[^.\n]{0,50}"
    r" to (continue|keep reading|read|unlock|access)|already (a subscriber|have an account)"
    r"|subscribers? only|for subscribers|free articles|unlimited (digital )?access"
    r"|(bereits|schon) abonnent|jetzt abonnieren|weiterlesen mit|réservée? aux abonnés|déjà abonné"
    r"|para seguir leyendo|para suscriptores|для подписчиков|оформите подписку",
    re.IGNORECASE,
)
_MARKED_AS_PAID = re.compile(r'"isAccessibleForFree"\s*:\s*"?false', re.IGNORECASE)
_BANNER_NAME = re.compile(r"cookie|consent|gdpr|onetrust", re.IGNORECASE)
_BANNER_CHARACTERS = 3000
_STEM = re.compile(r"\b(\w{4,5})")
# A paywall shows the first paragraphs at most. Longer texts merely end with an offer.
_PREVIEW_CHARACTERS = 1200
_ERROR_PAGE_CHARACTERS = 250
_SHORTEST_ARTICLE_CHARACTERS = 50


def article_text(page: str, title: str, teaser: str) -> str | None:
    """The page's text, or None where the teaser is the better account of the article."""
    text = _main_text(page, title, teaser)
    if text is None and (uncovered := _uncovered(page)):
        text = _main_text(uncovered, title, teaser)
        # What lies under a wall is as often a list of other stories.
        if text and not _is_on_topic(text, f"{title}\n{teaser}"):
            return None
    return text


def _uncovered(page: str) -> str | None:
    """The page without its consent banners and with its asides, where some sites put the story."""
    tree = parse_html(page)
    asides = list(tree.iter("aside"))
    for aside in asides:
        aside.tag = "div"
        aside.attrib.clear()
    banners = [
        element
        for element in tree.iter("div", "section", "dialog", "form")
        if _BANNER_NAME.search(f"{element.get('id')} {element.get('class')}")
        and len(element.text_content()) < _BANNER_CHARACTERS
    ]
    for banner in banners:
        banner.drop_tree()
    return html.tostring(tree, encoding="unicode") if asides or banners else None


def _main_text(page: str, title: str, teaser: str) -> str | None:
    import trafilatura

    # Left in, the menu becomes part of a very short article, or stands in for a missing one.
    main = trafilatura.extract(page, include_comments=False, prune_xpath="//nav")
    text = tidy(main or "").removeprefix(f"{title}\n")
    promised = f"{title}\n{teaser}"
    # A teaser is often the whole of a short article plus the feed's own footer.
    too_short = len(text) < max(_SHORTEST_ARTICLE_CHARACTERS, len(teaser) / 2)
    if too_short or _is_preview(text, page) or is_notice(text, promised):
        return None
    return text


def _is_preview(text: str, page: str) -> bool:
    return len(text) < _PREVIEW_CHARACTERS and bool(
        _PAYWALL.search(text) or _MARKED_AS_PAID.search(page)
    )


def is_notice(text: str, promised: str) -> bool:
    """Whether the text is about cookies, an offer or an error, and not what the feed promised."""
    if _CONSENT.search(promised):
        return False
    notices = (line for line in text.splitlines() if _CONSENT.search(line) or _PAYWALL.search(line))
    share = sum(map(len, notices)) / len(text)
    if _is_on_topic(text, promised):
        return share > 0.6 and len(text) < _PREVIEW_CHARACTERS
    unrelated = _stems(text).isdisjoint(_stems(promised))
    return share > 0.15 or (unrelated and len(text) < _ERROR_PAGE_CHARACTERS)


def _is_on_topic(text: str, promised: str) -> bool:
    stems = _stems(promised)
    return len(stems & _stems(text)) >= 0.4 * len(stems)


def _stems(text: str) -> set[str]:
    return set(_STEM.findall(text.casefold()))
