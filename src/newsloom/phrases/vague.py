"""English words that any story could hold, and that so tell nothing of this one."""

from functools import cache

from newsloom.text.stop_words import stop_words

_NEVER_IN_A_PHRASE = """
    monday tuesday wednesday thursday friday saturday sunday today tonight yesterday tomorrow
    mondays tuesdays wednesdays thursdays fridays saturdays sundays a.m. p.m. gmt v
    new last next latest recent earlier later previous former past such certain various numerous
    possible likely additional entire whole so-called own same able due else
    spokesman spokeswoman spokesperson percent cent million millions billion billions thousands
    hundreds dozens mr. mrs. ms. dr. sen. rep. gov. inc inc. corp corp. co. ltd ltd. everything
    everyone nothing anybody somebody nobody
"""
# Alone these say nothing, and they do not end a phrase unless another noun stands before them.
_VAGUE_NOUNS = """
    time year month week day hour minute second moment morning afternoon evening night weekend
    decade people person man woman thing way lot kind sort part number amount total level case
    fact point place area side end result reason example issue matter question answer detail
    official source reporter statement comment interview report news story article update video
    photo image picture review recap member group effort move step term course use need other
    president company country nation state agency percentage age
"""
_VAGUE_PHRASES = """
    news conference, press conference, press release, news release, news agency, breaking news,
    phone call, telephone interview, local time, live stream, social medium, social media
"""


@cache
def phrase_breakers(lang: str) -> frozenset[str]:
    """In lower case. No phrase holds one of these, except inside a name."""
    return stop_words(lang).union(_NEVER_IN_A_PHRASE.split() if lang == "en" else ())


@cache
def vague_keys(lang: str) -> frozenset[str]:
    if lang != "en":
        return frozenset()
    return frozenset([*_VAGUE_NOUNS.split(), *map(str.strip, _VAGUE_PHRASES.split(","))])
