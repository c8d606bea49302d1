import pytest

from newsloom.collect import SourceError, add_source, remove_source
from newsloom.collect.networks.short_forms import named_source
from newsloom.errors import NewsloomError
from newsloom.settings import CollectSettings, Settings
from tests.feed_server import Reply, item, rss


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("@ann@toots.example", "mastodon account ann"),
        ("ann.bsky.social", "bluesky account ann.bsky.social"),
        ("bsky.app/profile/did:plc:abc/", "bluesky account did:plc:abc"),
        ("https://bsky.app/hashtag/Ferry", "bluesky tag ferry"),
        ("bluesky:ferry & bridge", "bluesky search ferry & bridge"),
        ("jetstream:", "jetstream stream "),
        ("https://news.ycombinator.com/news", "hackernews front page "),
        ("https://news.ycombinator.com/submitted?id=Ann", "hackernews account Ann"),
        ("https://news.ycombinator.com/from?site=news.example", "hackernews site news.example"),
        ("hn:ferry", "hackernews search ferry"),
        ("/r/Harbour/", "reddit community harbour"),
        ("https://www.reddit.com/r/harbour/new/.rss?feed=1&user=ann", "reddit community harbour"),
        ("https://reddit.com/r/harbour/search/?q=a/b", "reddit search harbour/a/b"),
        ("reddit:ferry", "reddit search /ferry"),
        ("u/ann", "reddit account ann"),
        ("https://mobile.twitter.com/Ann?s=20", "x account ann"),
        ("https://x.com/search?q=ferry%20lang%3Aen&src=typed", "x search ferry lang:en"),
        ("x:@ann", "x account ann"),
        ("https://m.vk.com/club500", "vk account club500"),
        ("vk:#паром", "vk tag паром"),
    ],
)
def test_pasted_text_names_its_target_and_its_saved_url_names_the_same(text, named):
    source = named_source(text, None)
    assert f"{source.kind} {source.target.type} {source.target.name}" == named
    assert source.kind == "mastodon" or named_source(source.url, None).target == source.target


@pytest.mark.parametrize(
    "text", ["news.example", "https://news.ycombinator.com/rss", "https://x.com.example/ann", "["]
)
def test_other_addresses_are_left_to_be_feeds(text):
    assert named_source(text, None) is None


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("@ann", "Name its network"),
        ("harbour bridge", "bluesky:harbour bridge"),
        ("https://x.com/ann/status/1", "a profile, a hashtag or a search"),
        ("https://t.me/harbour", "Export the chat"),
        ("mastodon:#ferry", r"\[collect.mastodon\]"),
        ("hn:", "words to search for"),
    ],
)
def test_what_cannot_be_followed_gets_advice(text, advice):
    with pytest.raises(SourceError, match=advice):
        named_source(text, None)


def test_blog_with_addresses_like_mastodons_is_a_feed(store, site, settings):
    site.routes["/@ann"] = Reply(rss(item("Bridge reopens")))
    assert add_source(store, site.url("/@ann"), settings).source.kind == "feed"


def test_source_is_removed_by_its_handle(store, settings):
    add_source(store, "https://www.reddit.com/r/harbour/new", settings)
    add_source(store, "jetstream:", settings)
    assert remove_source(store, "r/harbour").kind == "reddit"
    with pytest.raises(SourceError, match="not a source"):
        remove_source(store, "nonsense")


def test_default_addresses_are_encrypted():
    sections = [
        value for value in CollectSettings().model_dump().values() if isinstance(value, dict)
    ]
    urls = [url for section in sections for name, url in section.items() if "url" in name and url]
    assert {url.partition(":")[0] for url in urls} == {"https", "wss"}


def test_key_from_a_variable_is_hidden_even_when_it_is_wrong(tmp_path, monkeypatch):
    monkeypatch.setenv("NEWSLOOM_COLLECT__X__TOKEN", "sesame\n")
    settings = Settings.of(tmp_path)
    assert (settings.collect.x.token.get_secret_value(), "sesame" in repr(settings)) == (
        "sesame",
        False,
    )
    monkeypatch.setenv("NEWSLOOM_COLLECT__X__TOKEN", "open sesame")
    with pytest.raises(NewsloomError, match=r"collect\.x\.token") as error:
        Settings.of(tmp_path)
    assert "sesame" not in str(error.value)


def test_handle_that_cannot_be_added_is_named_by_its_address(store, settings):
    with pytest.raises(SourceError, match=r"Cannot add https://x\.com/ann: X needs"):
        add_source(store, "x:@ann", settings)


def test_removing_a_handle_that_is_no_source_names_its_address(store):
    with pytest.raises(SourceError, match=r"https://x.com/ann is not a source"):
        remove_source(store, "x:@ann")
