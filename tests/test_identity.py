import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsloom.identity import article_id, canonical_url, host_of, post_id, story_id

PAGE = "https://news.example/world/ferry?id=7&page=2"


@pytest.mark.parametrize(
    "spelling",
    [
        "http://news.example/world/ferry?id=7&page=2",
        " HTTPS://WWW.News.Example:443/world/ferry/?page=2&id=7 ",
        "https://m.news.example/world/ferry/amp?id=7&page=2#comments",
        "https://ida:secret@news.example/world/%66erry?id=7&utm_source=x&page=2&fbclid=1",
        "https://news.example/world/ferry;jsessionid=A1?id=7&page=2",
        "news.example/world/ferry?id=7&page=2",
    ],
)
def test_spellings_of_one_address_are_one_article(spelling):
    assert article_id(spelling, "A title") == article_id(PAGE, "Another title")


@pytest.mark.parametrize(
    "other",
    [
        "https://news.example/world/ferry?id=8&page=2",
        "https://news.example/world/Ferry?id=7&page=2",
        "https://sport.news.example/world/ferry?id=7&page=2",
        "https://news.example:8080/world/ferry?id=7&page=2",
        "https://news.example/world/ferry?id=7&page=2#/route",
    ],
)
def test_other_pages_are_other_articles(other):
    assert article_id(other) != article_id(PAGE)


@pytest.mark.parametrize(("one", "other"), [("/%E0%E1", "/%E2%E3"), ("/?q=%E0", "/?q=%E1")])
def test_addresses_escaped_in_an_older_encoding_stay_distinct(one, other):
    assert article_id(f"https://news.example{one}") != article_id(f"https://news.example{other}")


@pytest.mark.parametrize("url", [None, "", "n/a", "https://news.example/", "mailto:a@b.example"])
def test_without_the_address_of_a_page_an_article_is_its_content(url):
    assert article_id(url, "One") == article_id(None, "One") != article_id(url, "Two")


def test_posts_differ_by_author_and_by_fragment():
    assert post_id(PAGE, "@Ida", "Yes", "row 1") == post_id(PAGE, "ida", "Yes", "row 2")
    posts = [(PAGE, "ida"), (PAGE, "bo"), (f"{PAGE}#c2", "ida")]
    assert len({post_id(url, author, "Yes") for url, author in posts}) == 3


@pytest.mark.parametrize("author", ["ida", None])
def test_comments_on_one_page_differ_by_their_words(author):
    assert post_id(PAGE, author, "Good") != post_id(PAGE, author, "Bad")


@pytest.mark.parametrize("path", ["ida/status/17", "@ida/17", "profile/ida.example/post/3k"])
def test_post_at_its_own_address_is_the_same_after_an_edit(path):
    url = f"https://social.example/{path}"
    assert post_id(url, "ida", "Godo") == post_id(url, "ida", "Good")


def test_host_loses_its_edition_but_not_its_name():
    hosts = [host_of(url) for url in ("https://www.news.example/a", "https://amp.example", "n/a")]
    assert hosts == ["news.example", "amp.example", None]


def test_ids_never_change_since_desks_and_their_readers_keep_them():
    assert (article_id(PAGE), post_id(PAGE, "ida", "Yes"), story_id("a")) == (
        "6196b4775cab6f9b7a59",
        "e4fc8ef872d93adfd6e1",
        "79d80d1b0a4074",
    )


@settings(derandomize=True, deadline=None)
@given(st.sampled_from(["", "http://", "https://a.example/"]), st.text("a.:/?#[]@%=&;8E０ \0"))
def test_any_text_has_an_id_and_a_key_that_can_be_stored(start, rest):
    assert len(article_id(start + rest)) == 20
    assert msgspec.json.encode(canonical_url(start + rest))


@pytest.mark.parametrize(
    ("query", "kept"),
    [
        (f"t=1&sid={'9f' * 16}", "t=1"),
        (f"sid={'9f' * 16}", f"sid={'9f' * 16}"),
        (f"t=1&session={'9f' * 12}", "t=1"),
        ("session=2026", "session=2026"),
        ("t=1&src=rss", "t=1"),
        ("src=archive", "src=archive"),
    ],
)
def test_parameter_of_two_meanings_is_judged_by_its_value(query, kept):
    assert canonical_url(f"https://a.example/view?{query}") == f"a.example/view?{kept}"


def test_link_of_a_million_slashes_is_read_like_any_other():
    assert canonical_url(f"https://a.example/{'/' * 10**6}pier/").endswith("/pier")


def test_rows_without_authors_under_one_post_are_not_one():
    url = "https://x.com/ann/status/5"
    assert post_id(url, None, "Well said") != post_id(url, None, "Nonsense")
