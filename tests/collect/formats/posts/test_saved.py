import gzip
import json
from datetime import UTC, datetime

import pytest

from newsloom.errors import NewsloomError
from newsloom.pipeline.intake import import_files
from newsloom.tables import ReadOptions
from tests.network_server import (
    hn_hit,
    reddit_listing,
    reddit_thing,
    sky_event,
    sky_record,
    sky_uri,
    sky_view,
    status,
    tweet,
    vk_item,
)

FERRY = "https://news.example/ferry"


@pytest.fixture
def read(store, tmp_path):
    """Imports one value as a document or several as gzipped lines, and returns all posts."""

    def read(*values, **options):
        path = tmp_path / "saved"
        lines = "\n".join(v if isinstance(v, str) else json.dumps(v) for v in values)
        is_document = len(values) == 1 and not isinstance(values[0], str)
        path.write_bytes(
            json.dumps(values[0], indent=1).encode()
            if is_document
            else gzip.compress(lines.encode())
        )
        import_files([path], store, **options)
        return store.posts(list(store.item_ids("post")))

    return read


def old_tweet(number, text="A fine day", **fields):
    return {
        "created_at": "Fri Jul 12 23:40:37 +0000 2019",
        "id_str": str(10**17 + number),
        "text": text,
        "user": {"id_str": "7", "screen_name": "ann", "followers_count": 250, "verified": False},
    } | fields


def chat(kind, *messages, number=1):
    dated = {"type": "message", "date": "2021-03-22T17:00:00", "from": "Ann"}
    listed = [dated | {"id": n} | message for n, message in enumerate(messages, start=1)]
    return {"name": "Harbour", "type": kind, "id": number, "messages": listed}


def test_mastodon_status_keeps_its_links_but_not_its_tags(read):
    tag = '<a class="mention hashtag" href="https://toots.example/tags/sea">#sea</a>'
    account = {"acct": "ann", "url": "https://toots.example/@ann", "bot": True}
    (post,) = read([status(1, f"Oh &amp; no {tag}", FERRY, account=account, language="pt-BR")])
    assert (post.text, post.links) == ("Oh & no #sea a link", (FERRY,))
    assert (post.author, post.bot, post.lang, post.platform) == (
        "ann@toots.example",
        True,
        "pt",
        "mastodon",
    )


def test_boost_has_no_words_and_points_at_its_original(read):
    original, boost = read(status(2, "", by="bo", reblog=status(1, "Oh no", FERRY)))
    assert (boost.text, boost.repost, boost.quote_of, boost.links) == (
        "",
        True,
        original.url,
        (FERRY,),
    )


@pytest.mark.parametrize(
    "value",
    [
        status(1, visibility="private"),
        status(1, visibility="direct"),
        status(2, reblog=status(1, visibility="private")),
        status(1, account={"acct": "ann", "noindex": True}),
        status(1, account={"acct": "ann", "note": '<a href="/tags/nobot">#<span>NoBot</span></a>'}),
        sky_view(1, author={"did": "did:plc:ann", "labels": [{"val": "!no-unauthenticated"}]}),
        reddit_listing(reddit_thing(1, subreddit_type="private")),
        reddit_thing(1, author="[deleted]"),
        old_tweet(1, user={"id_str": "7", "protected": True}),
        {"data": [tweet(1)], "includes": {"users": [{"id": "7", "protected": True}]}},
        {"response": {"items": [vk_item(1, friends_only=1)]}},
    ],
)
def test_private_or_opted_out_post_is_not_imported(read, value):
    with pytest.raises(NewsloomError, match="private, deleted or opted out"):
        read(value)


def test_bluesky_post_is_one_in_a_feed_and_in_a_capture(read):
    facets = [{"features": [{"uri": FERRY}, {"tag": "sea"}]}]
    embed = {"record": {"record": {"uri": sky_uri(0)}}, "media": {}}
    record = sky_record(
        1, facets=facets, embed=embed, langs=["de"], createdAt="2099-01-01T00:00:00Z"
    )
    reason = {"by": {"did": "did:plc:bo", "handle": "bo.sky.example"}}
    read({"feed": [{"post": sky_view(1, record=record, likeCount=4), "reason": reason}]})
    post, repost = read(sky_event(1, record), sky_event(1, record, wire=2))
    assert (post.links, post.quote_of, post.lang, post.counts) == (
        (FERRY,),
        sky_uri(0),
        "de",
        {"likes": 4},
    )
    assert post.published.at.year < 2099
    assert (repost.repost, repost.author, repost.quote_of) == (True, "bo.sky.example", sky_uri(1))


def test_capture_applies_its_edits_and_deletions_for_good(read):
    read(sky_view(1))
    events = [
        *(sky_event(number, sky_record(number)) for number in (2, 3)),
        *(sky_event(number, operation="delete", at=4) for number in (1, 2)),
        sky_event(3, sky_record(3, "A wet day"), "update", at=5),
    ]
    assert [post.text for post in read(*events)] == ["A wet day"]
    assert [post.text for post in read(sky_view(1), sky_view(3))] == ["A wet day"]


def test_v1_archive_gives_whole_texts_and_refuses_only_its_bad_lines(read):
    long = {"full_text": "Q&amp;A \ud83d", "entities": {"urls": [{"expanded_url": FERRY}]}}
    refusals = []
    (post,) = read(
        {"limit": {"track": 3}},
        old_tweet(1, "Q…", extended_tweet=long, coordinates={"coordinates": [10.5, 59.9]}),
        '{"created_at": "Fri',
        old_tweet(2, text=["odd"]),
        old_tweet(3),
        {"delete": {"status": {"id_str": old_tweet(3)["id_str"]}}},
        on_refusal=refusals.append,
    )
    assert (post.text, post.links, post.place) == ("Q&A", (FERRY,), "59.9, 10.5")
    assert post.attributes == {"followers": "100 to 9,999", "verified": "no"}
    assert post.published.at == datetime(2019, 7, 12, 23, 40, 37, tzinfo=UTC)
    assert [refusal.line for refusal in refusals] == [3, 4]


@pytest.mark.parametrize(
    ("references", "verb", "count", "included"),
    [
        ("referenced_tweets", "retweeted", "retweet_count", "tweets"),
        ("referenced_posts", "reposted", "repost_count", "posts"),
    ],
)
def test_v2_page_is_read_in_both_spellings(read, references, verb, count, included):
    original = tweet(1, "Oh no", FERRY)
    fields = {references: [{"type": verb, "id": original["id"]}], "public_metrics": {count: 5}}
    includes = {included: [original], "places": [{"id": "p", "full_name": "Kestwick"}]}
    page = {"data": [tweet(2, geo={"place_id": "p"}, **fields)], "includes": includes}
    (post,) = read({"errors": [{"title": "operational-disconnect"}]}, page)
    assert (post.repost, post.quote_of, post.links) == (True, original["id"], (FERRY,))
    assert (post.place, post.counts) == ("Kestwick", {"reposts": 5})


def test_archive_whose_first_line_is_longer_than_its_head_is_recognised(read):
    page = {"data": [tweet(n, "Ё" * 200) for n in range(100)]}
    assert len(read(page, {"data": tweet(100)})) == 101


def test_reddit_markdown_gives_its_words_and_links(read):
    (post,) = read(reddit_thing(1, f"See [this]({FERRY}?a=1&amp;b=2) &gt; that", kind="t1"))
    assert (post.text, post.links) == ("See this > that", (f"{FERRY}?a=1&b=2",))


def test_hacker_news_item_is_one_in_both_apis(read):
    read({"hits": [hn_hit(1, link=FERRY, points=3, num_comments=True)]})
    assert len(read({"id": 40_000_001, "type": "story", "by": "ann", "time": 1, "title": "T"})) == 1


def test_vk_post_has_its_place_and_what_its_author_states(read):
    item = vk_item(1, "[id8|Bo], look &#10071;", geo={"coordinates": "47.2 39.6"})
    (post,) = read({"response": {"items": [item], "profiles": [{"id": 7, "sex": 1}]}})
    assert (post.text, post.place, post.attributes) == (
        "Bo, look ❗",
        "47.2, 39.6",
        {"gender": "female"},
    )


def test_telegram_account_gives_private_chats_only_when_asked(read):
    text = ["See ", {"type": "text_link", "text": "this", "href": FERRY}]
    public = chat("public_channel", {"text": text}, {"text": "Oh", "reply_to_message_id": 1})
    export = {"chats": {"list": [chat("personal_chat", {"text": "Secret"}, number=2), public]}}
    first, second = read(export, options=ReadOptions(timezone="Europe/Berlin"))
    assert (first.text, first.links, first.published.at.hour) == ("See this", (FERRY,), 16)
    assert second.reply_to == first.external_id
    assert "Secret" in [post.text for post in read(export, private_chats=True)]


def test_telegram_rich_message_gives_its_words(read):
    blocks = [
        {"type": "paragraph", "text": [{"type": "bold", "text": word}]} for word in ("Oh", "no")
    ]
    (post,) = read(chat("public_channel", {"rich_message": {"blocks": blocks}}))
    assert post.text == "Oh\nno"


@pytest.mark.parametrize(
    ("value", "message"),
    [
        (
            {"error": {"error_code": 5, "request_params": ["sesame"]}},
            r"message \(code 5\), with no",
        ),
        ({"did": "did:plc:ann"}, "names an account"),
        (reddit_listing(), "holds no posts"),
        (chat("personal_chat", {"text": "Secret"}), "--private-chats"),
        (json.dumps([status(1), status(2)])[:-9], "cut short"),
    ],
)
def test_answer_without_posts_says_what_it_is(read, value, message):
    with pytest.raises(NewsloomError, match=message):
        read(value)


@pytest.mark.parametrize(
    "row",
    [
        {"id": "1", "text": "Oh no", "author_id": "7", "created_at": "2024-05-06"},
        {"id": "1", "text": "Oh no", "type": "comment", "author": "ann", "time": "2024-05-06"},
        {"message": "Oh no", "error": "none given"},
        {"content": "Oh no", "uri": "a", "visibility": "private", "account": "ann"},
    ],
)
def test_ordinary_json_rows_are_still_a_table(read, row):
    assert {(post.text, post.platform) for post in read(row, row, kind="post")} == {("Oh no", None)}


def test_named_columns_make_a_table_of_a_networks_data(read):
    (post,) = read(
        [old_tweet(1, note="Mine")], kind="post", options=ReadOptions(columns={"text": "note"})
    )
    assert post.text == "Mine"


@pytest.mark.parametrize("first", ['day", "lang": "en"}', '{"id": "1", "te', '{"note": "part 2"}'])
def test_archive_that_begins_with_an_odd_line_is_still_its_networks(read, first):
    posts = read(first, status(1, link=FERRY), status(2, visibility="direct"))
    assert [post.links for post in posts] == [(FERRY,)]


def test_damaged_answer_is_not_read_as_a_table_with_its_private_posts(read):
    answer = json.dumps([status(1), status(2, visibility="direct")], indent=1)
    with pytest.raises(NewsloomError, match="damaged"):
        read(answer.removesuffix("]") + ",]")
