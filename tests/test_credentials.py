import pytest

from newsloom.credentials import display_url, without_credentials_of


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("https://ann:p@ss@a.example/feed", "https://a.example/feed"),
        (
            "https://a.example/feed?api_key=abc&tag=sport",
            "https://a.example/feed?api_key=***&tag=sport",
        ),
        (
            "https://a.example/.rss?feed=0a1b2c3d4e5f6a7b8c9d0e&user=ann",
            "https://a.example/.rss?feed=***&user=***",
        ),
        (
            "https://a.example/my/123e4567-e89b-12d3-a456-426614174000.rss",
            "https://a.example/my/***.rss",
        ),
    ],
)
def test_logins_and_keys_are_not_shown(url, shown):
    assert display_url(url) == shown


@pytest.mark.parametrize(
    "url",
    [
        "https://a.example/infoservices/alle-meldungen-100~rss2.xml",
        "https://a.example/@ann/feed?author=ann&section=world",
        "https://a.example/rss?keyword=ferry",
        "http://127.0.0.1:8000/feed.xml",
    ],
)
def test_ordinary_addresses_are_shown_whole(url):
    assert display_url(url) == url


KEY = "a1b2c3d4e5f6a7b8c9d0e1f2"


@pytest.mark.parametrize(
    ("feed", "link", "kept"),
    [
        (f"/my/{KEY}/rss", f"/pier?k={KEY}&page=2", "/pier?page=2"),
        (f"/rss?k={KEY}", f"/pier?k={KEY}", "/pier"),
        (f"/rss?token={KEY}", f"/{KEY}/pier", "/***/pier"),
        (f"/blogs/{KEY}/rss", f"/blogs/{KEY}/pier", f"/blogs/{KEY}/pier"),
        ("/rss?user=annsmith", "/annsmith/pier", "/annsmith/pier"),
    ],
)
def test_key_that_a_feed_repeats_in_its_links_is_taken_out(feed, link, kept):
    site = "https://a.example"
    assert without_credentials_of(site + feed, site + link) == site + kept
