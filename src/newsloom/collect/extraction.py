"""The article's text in a page, and whether it is the article at all and not a wall before it."""

import re
import warnings

from newsloom.collect.markup import decode, tidy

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
_STEM = re.compile(r"\b(\w{4,5})")
# A paywall shows the first paragraphs at most. Longer texts merely end with an offer.
_PREVIEW_CHARACTERS = 1200
_ERROR_PAGE_CHARACTERS = 250
_SHORTEST_ARTICLE_CHARACTERS = 50


def article_text(body: bytes, charset: str | None, title: str, teaser: str) -> str | None:
    """The page's text, or None where the teaser is the better account of the article."""
    import trafilatura

    page = decode(body, charset, is_html=True)
    # Left in, the menu becomes part of a very short article, or stands in for a missing one.
    main = trafilatura.extract(page, include_comments=False, prune_xpath="//nav")
    text = tidy(main or "").removeprefix(f"{title}\n")
    promised = f"{title}\n{teaser}"
    # A teaser is often the whole of a short article plus the feed's own footer.
    too_short = len(text) < max(_SHORTEST_ARTICLE_CHARACTERS, len(teaser) / 2)
    if too_short or _is_preview(text, page) or _is_notice(text, promised):
        return None
    return text


def _is_preview(text: str, page: str) -> bool:
    return len(text) < _PREVIEW_CHARACTERS and bool(
        _PAYWALL.search(text) or _MARKED_AS_PAID.search(page)
    )


def _is_notice(text: str, promised: str) -> bool:
    """Whether the text is about cookies, an offer or an error, and not what the feed promised."""
    if _CONSENT.search(promised):
        return False
    notices = (line for line in text.splitlines() if _CONSENT.search(line) or _PAYWALL.search(line))
    share = sum(map(len, notices)) / len(text)
    stems = set(_STEM.findall(promised.casefold()))
    kept = stems.intersection(_STEM.findall(text.casefold()))
    on_topic = len(kept) >= 0.4 * len(stems)
    if on_topic:
        return share > 0.6 and len(text) < _PREVIEW_CHARACTERS
    return share > 0.15 or (not kept and len(text) < _ERROR_PAGE_CHARACTERS)
