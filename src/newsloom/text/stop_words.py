"""Words that say nothing about a text's subject."""

from functools import cache

from stop_words import LANGUAGE_MAPPING, get_stop_words

# The library's English list also holds words that make news: fire, bill, computer, help.
_ENGLISH = """
    a about above according across after again against all almost along already also although
    always am among an and another any anyone anything are aren't around as at be because been
    before being below between both but by came can can't cannot come could couldn't did didn't do
    does doesn't doing don't done down during each either else even ever every few for from further
    get gets getting go goes going gone got had hadn't has hasn't have haven't having he her here
    hers herself him himself his how however i if in including into is isn't it its itself just
    least less let like made make makes making many may me might more most mr mrs ms much must my
    myself neither never no nor not now of off often on once one only onto or other others our ours
    out over own per rather really rt said same say saying says several shall she should shouldn't
    since so some someone something still such tell tells than that the their theirs them
    themselves then there these they this those though through thus to told too toward towards
    under until up upon us very via vs was wasn't we well went were weren't what when where whether
    which while who whom whose why will with within without won't would wouldn't yet you your yours
"""


@cache
def stop_words(lang: str) -> frozenset[str]:
    """In lower case. A language that has no list has none."""
    if lang == "en":
        return frozenset(_ENGLISH.split())
    return frozenset(get_stop_words(lang) if lang in LANGUAGE_MAPPING else ())
