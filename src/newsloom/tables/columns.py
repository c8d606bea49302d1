"""Which column holds which field."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import TypeAlias

Aliases: TypeAlias = Mapping[str, str]

# A field's columns, best first. Our own exports have both `external_id` and `id`.
_SHARED = {
    "id": "external_id id_str id guid uid uuid",
    "published": "published published_at published_date publish_date pub_date date_published "
    "publication_date published_on published_time created_at created_utc created posted_at posted "
    "datetime date timestamp seendate datum fecha дата time",
    "lang": "lang language lang_code language_code locale",
}
_POST_TEXT = (
    "full_text text body content message tweet tweet_text post post_text comment comment_text "
    "raw_content selftext caption texte texto текст"
)
ARTICLE: Aliases = {
    "id": f"{_SHARED['id']} article_id",
    "title": "title headline heading article_title post_title titel titre título titolo заголовок",
    "text": "text full_text body content article article_text article_body body_text maintext "
    "plain_text post_content texte texto текст description summary "
    "short_description abstract snippet",
    "url": "url link article_url web_url permalink canonical_url href source_url uri",
    "publisher": "publisher publisher_name source_name source outlet publication newspaper "
    "media_name site_name site source_domain domain",
    "published": _SHARED["published"],
    "lang": _SHARED["lang"],
}
POST: Aliases = {
    "id": f"{_SHARED['id']} post_id tweet_id status_id comment_id message_id",
    "text": f"{_POST_TEXT} title headline",
    "url": "permalink post_url tweet_url status_url url uri",
    "author": "author author_handle author_username author_acct username user user_screen_name "
    "user_username screen_name handle account account_acct author_name user_name author_id user_id",
    "platform": "platform network social_network",
    "place": "place place_full_name place_name location user_location author_location city region "
    "country",
    "links": "links link urls shared_url shared_link expanded_url outlinks",
    "reply_to": "reply_to in_reply_to in_reply_to_id in_reply_to_status_id_str "
    "in_reply_to_status_id in_reply_to_tweet_id reply_to_id parent_id parent",
    "quote_of": "quote_of quoted_status_id_str quoted_status_id quoted_id quote_id",
    "repost": "repost is_repost is_retweet retweet is_reblog",
    "bot": "bot is_bot author_bot account_bot",
    "published": _SHARED["published"],
    "lang": _SHARED["lang"],
}
ANY: Aliases = {
    **POST,
    **ARTICLE,
    "id": f"{POST['id']} article_id",
    "text": f"{_POST_TEXT} sentence review {ARTICLE['text']} title headline",
    "label": "label sentiment polarity class emotion mood category",
    "story": "story story_id cluster cluster_id event event_id",
    "target": "target aspect entity",
}

_ATTRIBUTES = ("age_band", "age_group", "age", "gender", "sex")
# A person's name, picture or counts describe no group, and an answer column is not the author's.
_NOT_AN_ATTRIBUTE = re.compile(
    r"(^|_)(d?id|\w*name|handle|acct|ur[il]s?|link|avatar|image|email|phone|bio|description|count"
    r"|at|bot|location|label|labels|story|sentiment|mood)(_|$)"
)


@lru_cache(maxsize=4096)
def column_name(heading: str) -> str:
    """The one spelling of `Published At`, ` PUBLISHED-AT ` and `publishedAt`: `published_at`."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", heading))
    return "_".join(re.findall(r"[^\W_]+", words.casefold())) or heading.strip()


def spellings(field: str, aliases: Aliases) -> list[str]:
    return aliases.get(field, column_name(field)).split()


def match_key(name: str) -> str:
    """Word breaks don't count in a match, since `PUBDATE` has lost its own."""
    return name.replace("_", "")


def match_columns(
    fields: Iterable[str], names: Collection[str], aliases: Aliases, chosen: Mapping[str, str]
) -> dict[str, str]:
    """The column of each field that has one. A column that the user chose serves no other field."""
    available = {match_key(name): name for name in reversed(list(names))}
    taken = {match_key(column_name(heading)) for heading in chosen.values()}
    matched = {}
    for field in fields:
        if field in chosen:
            keys = [match_key(column_name(chosen[field]))]
        else:
            keys = [key for key in map(match_key, spellings(field, aliases)) if key not in taken]
        if name := next((available[key] for key in keys if key in available), None):
            matched[field] = name
    return matched


@lru_cache(maxsize=4096)
def attribute_of(name: str) -> str | None:
    """The author attribute that a column holds, if any."""
    if name.startswith("attributes_"):
        return name.removeprefix("attributes_")
    bare = name.removeprefix("author_").removeprefix("user_")
    for attribute in _ATTRIBUTES:
        if match_key(bare) == match_key(attribute):
            return attribute
    return name if name.startswith("author_") and not _NOT_AN_ATTRIBUTE.search(bare) else None
