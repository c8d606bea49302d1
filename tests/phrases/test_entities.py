import pytest

from newsloom.phrases import EntityCounts
from newsloom.phrases.mentions import names_in
from tests.phrases.marked import read, tagged


def entities(*leads, titles=(), **fields):
    counts = EntityCounts()
    for lead in leads:
        counts.add(read(names_in, "", lead, **fields))
    for title in titles:
        counts.add(read(names_in, title, **fields))
        counts.add_headline(tagged(title).text, "en")
    return {entity.name: entity.articles for entity in counts.entities(fields.get("lang", "en"))}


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
        ("Northwind Motors", "Northwind Motors Company", "ORG"),
        ("Port Sellen", "PortSellen", "LOC"),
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


@pytest.mark.parametrize("reprints", [1, 2])
def test_mistake_in_a_title_case_headline_does_not_swallow_a_name(reprints):
    titles = ["[Storm Batters Noah|PER] Again"] * reprints + ["[Noah|PER] sails"] * 9
    assert entities(titles=titles)["Noah"] == 9


def test_credits_and_dates_are_not_entities():
    lead = "[Ann Lee|PER] told [Reuters|ORG] and [Harbour Post|ORG] on [Monday|DATE]"
    assert entities(lead, publisher="Harbour Post") == {"Ann Lee": 1}


def test_inflected_name_is_one_name():
    assert entities("[Москва|LOC]", "[Москва|LOC]", "в [Москве|LOC]", lang="ru") == {"Москва": 3}


def test_club_taken_for_a_person_is_an_organisation_under_its_full_name():
    counts = EntityCounts()
    counts.add(read(names_in, "", "[Kestwick Rovers|PER] won . [Kestwick|PER] [Kestwick|PER]"))
    assert [(e.name, e.type) for e in counts.entities("en")] == [("Kestwick Rovers", "ORG")]


def test_capital_of_title_case_or_of_a_sentences_start_makes_no_name():
    title, lead = "[Voltara|ORG] Bank [Meltdown|ORG] Deepens", "[Cargo|ORG] fell as cargo does"
    assert [name.form for name in read(names_in, title, lead)] == ["Voltara"]


def test_party_and_state_after_a_name_are_no_entity():
    lead = "[Ida Brandt|PER] ([D-Calif|ORG]) met the staff of [D-Wave|ORG] today"
    assert entities(lead).keys() == {"Ida Brandt", "D-Wave"}


@pytest.mark.parametrize("mistake", ["[Ferry|ORG] sinks", "Why [Ferry Sank|ORG] Remains Unclear"])
def test_word_that_other_headlines_have_in_lower_case_is_no_name(mistake):
    assert entities(titles=[mistake, "[Skarvik|LOC] ferries halted"]) == {"Skarvik": 1}


def test_name_outlives_a_pun_and_a_hashtag_in_lower_case():
    titles = ["[Apple|ORG] gains #apple"] * 3 + ["A bad apple"]
    assert entities(titles=titles) == {"Apple": 3}


def test_handles_and_words_run_together_in_a_hashtag_are_no_entities():
    lead = "#[HelpSkarvik|ORG] says @[Ann|PER] in #[Skarvik|LOC] — [Bo Dahl|PER] (@bo)"
    assert entities(lead) == {"Skarvik": 1}


def test_direction_and_common_word_around_a_hyphen_are_one_name_but_two_names_stay_two():
    lead = "A [Coast|LOC]-[West|LOC] train on the [China|LOC]-[Japan|LOC] line"
    assert entities(lead).keys() == {"Coast-West", "China", "Japan"}


def test_surname_joins_the_full_name_that_another_article_gives_the_same_office():
    first = "President [Berg|PER] spoke. Few thought that [Anna Berg|PER] would"
    assert entities(first, "President [Anna Berg|PER] spoke").keys() == {"Anna Berg"}


def test_outlet_in_a_headline_is_an_entity_only_if_it_is_not_a_credit():
    credits = [
        "LIVE: [AP|ORG]: Ferry sinks",
        "[Harbour News|ORG] - Ferry sinks",
        "Ferry sank, crew tells [Harbour News|ORG]",
    ]
    assert entities(titles=credits) == {}
    assert entities(titles=["[AP|ORG] cuts jobs", "[Voltara|ORG]: We won"]).keys() == {
        "AP",
        "Voltara",
    }
