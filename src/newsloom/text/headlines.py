"""A headline without what its publisher attached to it."""

from functools import lru_cache

import regex

from newsloom.identity import host_of
from newsloom.records import Article
from newsloom.text.sentences import sentence_spans

_SEPARATOR = regex.compile(r"\s+[-–—|•·»:]{1,2}\s+|\s*\|\s*")
_ELLIPSIS = regex.compile(r"\s+(?:\.\.\.|…)$")
_NOT_DISTINCTIVE = regex.compile(r"^the\b|\b(?:news|online|photo)\b|\.(?:co\.)?\p{Ll}{2,7}$|\W")
_AGENCIES = frozenset(
    "ap associatedpress reuters thomsonreuters afp agencefrancepresse upi dpa efe ansa pti xinhua"
    " tass pamedia getty gettyimages prnewswire businesswire".split()
)
_MASTHEAD = regex.compile(
    r"(?:\p{Lu}[\w.&'’]* ){1,3}(?:News|Times|Post|Herald|Tribune|Journal|Gazette|Telegraph)"
    r"|\w[\w.-]*\.(?:com|net|org|co\.uk)"
)
_DESK_MARKS = regex.compile(
    r"""
      ^(?: (?:UPDATE|WRAPUP)[ ]\d+[ ]?- | (?:CORRECTED|REFILE|RPT|BRIEF|FACTBOX)-
         | (?:ANALYSIS|INSIGHT|INTERVIEW|PREVIEW|FOREX|PRECIOUS|[A-Z]+[ ](?:STOCKS|MARKETS))-
         | (?i:breaking(?:[ ]news)?|exclusive|watch|video|photos|update[d]?|just[ ]in|live):[ ] )+
    | [ ][(\[](?i:video|photos?|pictures|watch|updated?|exclusive)[)\]]$
    """,
    regex.VERBOSE,
)
_END_OF_CREDIT = regex.compile(r"[:,|]| - ")
_INITIAL_OF_LONG_WORD = regex.compile(r"(?<![\w-])(\p{L})\p{L}{3}")
_MOSTLY = 0.8
_FEWEST_WORDS = 3
_LONGEST_STAND_IN = 160
_OPENING = 1500
_LONGEST_CLEANED = 1000


def clean_title(article: Article) -> str:
    """The title without " - Publisher", "Publisher | " or " | Section"."""
    title = " ".join(article.title.split())
    if len(title) > _LONGEST_CLEANED:
        return title
    names = _own_names(article.publisher, article.url)
    for separator in reversed(list(_SEPARATOR.finditer(title))):
        before, after = title[: separator.start()], title[separator.end() :]
        is_label = "|" in separator[0] and len(after.split()) <= _FEWEST_WORDS
        is_credit = ":" not in separator[0] and (
            is_publisher_name(_END_OF_CREDIT.split(after, 1)[0], article)
            or _MASTHEAD.fullmatch(after)
        )
        if before and (
            _bare(after) in names or ((is_label or is_credit) and len(before) > len(after))
        ):
            title = before
        elif after and _bare(before) in names:
            title = after
            break
    return str(_ELLIPSIS.sub("…", title))


def plain_title(article: Article) -> str:
    """The clean title, also without a news desk's marks: "UPDATE 2-", "WATCH:", "(VIDEO)"."""
    title = clean_title(article)
    return str(_DESK_MARKS.sub("", title)).strip() or title


def headline(article: Article) -> str:
    """The plain title or, for an article that has none, its first full sentence, cut short."""
    if title := plain_title(article):
        return title
    opening = article.text[:_OPENING]
    sentences = [" ".join(opening[start:end].split()) for start, end in sentence_spans(opening)]
    full = (sentence for sentence in sentences if sentence.count(" ") >= 2 * _FEWEST_WORDS)
    first = next(full, " ".join(opening.split()))
    if len(first) <= _LONGEST_STAND_IN:
        return first
    return first[:_LONGEST_STAND_IN].rsplit(" ", 1)[0].rstrip(",;:") + "…"


def is_title_case(title: str) -> bool:
    """Whether its capitals are a house style, and so no sign of names."""
    initials = _INITIAL_OF_LONG_WORD.findall(title)
    return len(initials) > 1 and sum(map(str.isupper, initials)) >= _MOSTLY * len(initials)


def is_publisher_name(name: str, article: Article) -> bool:
    """Whether it names the article's own publisher or a news or picture agency."""
    bare = _bare(name)
    return bare in _AGENCIES or bare in _own_names(article.publisher, article.url)


def is_outlet_name(name: str, article: Article) -> bool:
    """Whether it is a publisher's name as above, or is formed like one: "Harbour Times"."""
    return is_publisher_name(name, article) or _MASTHEAD.fullmatch(name) is not None


@lru_cache(maxsize=1_000)
def _own_names(publisher: str | None, url: str | None) -> frozenset[str]:
    return frozenset(_bare(name) for name in (publisher, host_of(url)) if name) - {""}


@lru_cache(maxsize=20_000)
def _bare(name: str) -> str:
    return str(_NOT_DISTINCTIVE.sub("", name.lower()))
