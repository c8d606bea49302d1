import pytest

from newsloom.records import Entity
from newsloom.sentiment.stance import EntityFinder

FINDER = EntityFinder(
    [
        Entity("Anna Berg", "PER", 5),
        Entity("Bo Dahl", "PER", 4),
        Entity("Eva Dahl", "PER", 2),
        Entity("Theresa May", "PER", 2),
        Entity("Northern Ferry Lines", "ORG", 2),
        Entity("C++ Guild", "ORG", 1),
    ],
    "en",
)


def named(text):
    passages = FINDER.passages(text)
    return {name: passage.text[slice(*passage.target)] for name, passage in passages.items()}


@pytest.mark.parametrize("form", ["Anna Berg", "Berg", "BERG", "anna berg", "AnnaBerg"])
def test_person_is_found_by_full_name_surname_or_hashtag(form):
    assert named(f"Well done #{form}'s team") == {"Anna Berg": form}


def test_surname_of_two_people_stands_for_neither():
    assert named("Dahl lost to Eva Dahl") == {"Eva Dahl": "Eva Dahl"}


def test_ordinary_words_are_no_names():
    assert named("An iceberg may hit Bergen") == {}


def test_organisation_is_found_by_its_initials_and_names_are_no_patterns():
    assert named("NFL sues C++ Guild") == {"Northern Ferry Lines": "NFL", "C++ Guild": "C++ Guild"}


def test_organisation_is_found_without_its_kind_if_two_words_remain():
    finder = EntityFinder(
        [Entity("Meridian Crown Bank", "ORG", 3), Entity("Polar Energy", "ORG", 2)], "en"
    )
    assert list(finder.passages("Polar weather, and Meridian Crown is down")) == [
        "Meridian Crown Bank"
    ]


def test_long_text_gives_the_first_sentence_about_each_and_a_short_one_all_of_it():
    text = "The ferry is still aground. " * 12 + "Berg has resigned. Berg left at noon."
    assert FINDER.passages(text)["Anna Berg"].text == "Berg has resigned."
    assert FINDER.passages("Berg again. A clown.")["Anna Berg"].text == "Berg again. A clown."


def test_story_with_no_entities_finds_none():
    assert EntityFinder([], "en").passages("Berg has resigned.") == {}


def test_apostrophe_in_a_name_may_be_curled_or_straight():
    finder = EntityFinder([Entity("Una O'Brien", "PER", 1)], "en")
    assert finder.passages("Go O’Brien")["Una O'Brien"].target == (3, 10)


@pytest.mark.parametrize(
    ("name", "text", "is_found"),
    [
        ("Northern Motors", "NM recalls cars", True),
        ("Ingram Steel", "THIS IS BAD", False),
        ("Voltara Group", "Voltara recalls cars", True),
        ("American Airlines", "American wins race", False),
    ],
)
def test_two_initials_or_one_word_name_a_company_unless_they_are_an_ordinary_word(
    name, text, is_found
):
    assert bool(EntityFinder([Entity(name, "ORG", 1)], "en").passages(text)) == is_found


def test_organisation_has_no_passage_where_it_is_only_cited():
    assert FINDER.passages("All are safe, according to NFL") == {"Northern Ferry Lines": None}
    found = FINDER.passages("All are safe - NFL", "NFL failed them")
    assert found["Northern Ferry Lines"].text == "NFL failed them"
