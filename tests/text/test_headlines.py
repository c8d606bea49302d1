import pytest

from newsloom.text.headlines import headline, is_title_case
from tests.desk import article

TITLE = "Ferry runs aground off Skarvik in fog"


@pytest.mark.parametrize(
    "title",
    [
        f"{TITLE} - Harbour Post",
        f"{TITLE} | Shipping | The Harbour Post",
        f"{TITLE} | Harbour Post: news",
        f"{TITLE} - Harbour Post, Skarvik's own",
        f"{TITLE} — hpost.example",
        f"Harbour Post | {TITLE}",
        f"{TITLE} - Reuters",
        f"{TITLE} - Verland Times",
        f"UPDATE 2-{TITLE}",
        f"RPT-GLOBAL MARKETS-{TITLE}",
        f"WATCH: {TITLE} (VIDEO)",
    ],
)
def test_what_the_publisher_attached_is_removed(title):
    report = article(title, publisher="Harbour Post", url="https://www.hpost.example/a")
    assert headline(report) == TITLE


@pytest.mark.parametrize(
    "title", [f"{TITLE} - coastguard", "Skarvik 2 - 1 Tarnholm", "Harbour Post is sold", "WATCH:"]
)
def test_words_of_the_headline_itself_stay(title):
    assert headline(article(title, publisher="Harbour Post")) == title


def test_article_without_a_title_is_known_by_its_first_full_sentence():
    assert headline(article("", f"Shipping.\n{TITLE}. More soon.")) == f"{TITLE}."
    assert headline(article("", "word " * 100)).endswith("word…")


def test_title_case_is_told_from_a_sentence_with_names():
    assert is_title_case("Ferry Runs Aground off Skarvik in Fog")
    assert is_title_case(TITLE.upper())
    assert not is_title_case("Anna Berg visits Port Sellen after storm")


def test_publisher_in_two_parts_before_the_headline_leaves_it_whole():
    report = article(
        "Daily Courier | Sport | Rovers sack their manager", publisher="Daily Courier Sport"
    )
    assert headline(report) == "Rovers sack their manager"
