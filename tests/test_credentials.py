import pytest

from newsloom.credentials import display_url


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
        "http://127.0.0.1:8000/feed.xml",
    ],
)
def test_ordinary_addresses_are_shown_whole(url):
    assert display_url(url) == url
