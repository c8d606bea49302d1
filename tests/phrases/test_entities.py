import pytest

from newsloom.phrases import EntityCounts
from newsloom.phrases.mentions import names_in
from tests.phrases.marked import read


def entities(*leads, titles=(), **fields):
    counts = EntityCounts()
    for lead in leads:
        counts.add(read(names_in, "", lead, **fields))
    for title in titles:
        counts.add(read(names_in, title, **fields))
    return {entity.name: entity.articles for entity in counts.entities()}


@pytest.mark.parametrize(
    ("name", "other", "type"),
    [
        ("Barack Obama", "Obama", "PER"),
        ("Barack Obama", "President Barack Obama", "PER"),
        ("Barack Obama", "Mr. Obama’s", "PER"),
        ("Hillary Clinton", "Hillary Rodham Clinton", "PER"),
        ("Meng Wanzhou", "Meng", "PER"),
        ("Zoë Marén", "Zoe Maren", "PER"),
        ("U.S.", "the United States", "LOC"),
        ("Britain", "UK", "LOC"),
        ("Skarvik", "SKARVIK", "LOC"),
        ("FBI", "Federal Bureau of Investigation", "ORG"),
        ("Department of Justice", "DOJ", "ORG"),
        ("Voltara", "Voltara, Inc.", "ORG"),
        ("Northwind Energy", "Northwind", "ORG"),
        ("Meridian Crown Bank", "Meridian Crown", "ORG"),
        ("Meridian Crown Bank", "Meridian", "ORG"),
        ("Army", "The Army", "ORG"),
    ],
)
def test_mentions_of_one_name_are_united_within_and_across_articles(name, other, type):
    first, second = f"[{name}|{type}]", f"[{other}|{type}]"
    assert entities(f"{first} and {second} and {first}") == {name: 1}
    assert entities(second, first, first) == {name: 3}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Bill Clinton|PER", "Hillary Clinton|PER"),
        ("George W. Bush|PER", "George H. W. Bush|PER"),
        ("Donald Trump|PER", "Donald Trump Jr.|PER"),
        ("Denzel Washington|PER", "Washington|LOC"),
        ("Senate Intelligence Committee|ORG", "Senate|ORG"),
        ("Malaysia Airlines|ORG", "Malaysia|LOC"),
    ],
)
def test_namesakes_stay_apart(one, other):
    assert entities(f"[{one}] met [{other}]") == {one[:-4]: 1, other[:-4]: 1}


def test_surname_that_fits_two_people_is_counted_for_neither():
    found = entities("[Bill Clinton|PER]", "[Hillary Clinton|PER]", "[Clinton|PER]")
    assert found == {"Bill Clinton": 1, "Hillary Clinton": 1}


def test_surname_goes_to_the_person_whom_its_own_article_names():
    found = entities("[Bill Clinton|PER] and [Clinton|PER]", *["[Hillary Clinton|PER]"] * 9)
    assert found == {"Hillary Clinton": 9, "Bill Clinton": 1}


def test_person_named_by_office_is_not_a_relative_named_later():
    lead = "President [Obama|PER] came with [Michelle Obama|PER]"
    assert entities(lead) == {"Obama": 1, "Michelle Obama": 1}
    assert entities(lead, "[Barack Obama|PER]") == {"Barack Obama": 2, "Michelle Obama": 1}


def test_mistake_in_one_title_case_headline_does_not_swallow_a_name():
    found = entities(titles=["[Storm Batters Noah|PER] Again"] + ["[Noah|PER] sails"] * 5)
    assert found["Noah"] == 5


def test_credits_and_dates_are_not_entities():
    lead = "[Ann Lee|PER] told [Reuters|ORG] and [Harbour Post|ORG] on [Monday|DATE]"
    assert entities(lead, publisher="Harbour Post") == {"Ann Lee": 1}


def test_inflected_name_is_one_name():
    assert entities("[Москва|LOC]", "[Москва|LOC]", "в [Москве|LOC]", lang="ru") == {"Москва": 3}


def test_club_taken_for_a_person_is_an_organisation_under_its_full_name():
    counts = EntityCounts()
    counts.add(read(names_in, "", "[Kestwick Rovers|PER] won . [Kestwick|PER] [Kestwick|PER]"))
    assert [(e.name, e.type) for e in counts.entities()] == [("Kestwick Rovers", "ORG")]


def test_capital_of_title_case_or_of_a_sentences_start_makes_no_name():
    title, lead = "[Voltara|ORG] Bank [Meltdown|ORG] Deepens", "[Cargo|ORG] fell as cargo does"
    assert [name.form for name in read(names_in, title, lead)] == ["Voltara"]


def test_party_and_state_after_a_name_are_no_entity():
    lead = "[Ida Brandt|PER] ([D-Calif|ORG]) met the staff of [D-Wave|ORG] today"
    assert entities(lead).keys() == {"Ida Brandt", "D-Wave"}
