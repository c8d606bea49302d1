"""How strongly one article speaks for each phrase of its title and lead."""

from collections import defaultdict
from math import log

from newsloom.phrases.keys import FullText, key_of
from newsloom.phrases.noun_phrases import Occurrence, noun_phrases
from newsloom.phrases.tags import Phrase
from newsloom.phrases.vague import vague_keys
from newsloom.records import Article
from newsloom.text.headlines import is_publisher_name, is_title_case
from newsloom.text.tagger import TaggedText

_PHRASES_KEPT = 40
_SCALE = 100
_ONLY_A_PART = 0.5
# What the text never repeats is often headline shorthand.
_TITLE, _UNCONFIRMED_TITLE = 2.0, 0.5
# One word is more frequent than any phrase that holds it, and says less.
_LONE_WORD = 0.3
# The entities stand beside the phrases, and already say who and where.
_NAME = 0.6
_LONG_PHRASE, _LONG = 0.7, 4
# A spelling in running text outvotes this many guesses made from Title Case.
_RUNNING_TEXT_VOTES = 20


def weigh_phrases(article: Article, tagged: TaggedText, title_end: int) -> list[Phrase]:
    """The strongest phrases of `tagged`, which is the article's title and lead.

    A phrase is strong if it comes early and often, and so do its words. The untagged rest of the
    text adds to the counts.
    """
    lang = article.lang or ""
    title_sentences = sum(tokens[0].start < title_end for tokens in tagged.sentences)
    styled_until = title_end if is_title_case(tagged.text[:title_end]) else 0
    occurrences: defaultdict[str, list[Occurrence]] = defaultdict(list)
    for occurrence in noun_phrases(tagged, lang, styled_until):
        occurrences[key_of(occurrence.form, lang)].append(occurrence)
    text = FullText(article)

    phrases = []
    for key, found in occurrences.items():
        first, words = found[0], key.split()
        in_title = first.sentence < title_sentences
        if not words or _is_vague(key, words, first, lang):
            continue
        if first.ends_in_name and not in_title and is_publisher_name(first.form, article):
            continue
        counts = [text.words[word] or 1 for word in words]
        count = (min(counts) > 1 and text.count(key)) or 1
        # In Title Case the tagger takes verbs for nouns: "Pupils Plot Walkout".
        if first.recased and article.text and count == 1:
            continue
        weight = (1 + log(count)) * (_NAME if first.ends_in_name else 1)
        if len(words) == 1:
            weight *= _LONE_WORD
        else:
            weight *= 1 + sum(map(log, counts)) / len(words)
            weight *= _LONG_PHRASE if len(words) >= _LONG else 1
        if not in_title:
            weight *= 1 + 2 / (3 + first.sentence - title_sentences)
        else:
            weight *= _TITLE if count > 1 or not article.text else _UNCONFIRMED_TITLE
        weight *= 1 if any(occurrence.whole for occurrence in found) else _ONLY_A_PART
        forms = [occurrence.form for occurrence in found if not occurrence.recased]
        form = max(forms, key=forms.count, default=first.form)
        votes = _RUNNING_TEXT_VOTES * forms.count(form) or 1
        phrases.append(Phrase(form, round(_SCALE * weight), votes, in_title))
    return sorted(phrases, key=lambda phrase: -phrase.weight)[:_PHRASES_KEPT]


def _is_vague(key: str, words: list[str], occurrence: Occurrence, lang: str) -> bool:
    vague = vague_keys(lang)
    return key in vague or (occurrence.after_adjective and len(words) == 2 and words[1] in vague)
