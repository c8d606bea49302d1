from newsloom.phrases.evidence import weigh_phrases
from tests.phrases.marked import read


def weights(*parts, **fields):
    return {phrase.form: phrase.weight for phrase in read(weigh_phrases, *parts, **fields)}


def test_whole_noun_phrase_outweighs_its_parts():
    found = weights("", "A huge/ADJ oil/NOUN spill/NOUN spread")
    assert set(found) == {"huge oil spill", "huge oil", "oil spill", "oil", "spill"}
    assert found["huge oil spill"] > found["oil spill"] > found["spill"]


def test_name_is_whole_and_has_no_article_role_or_possessive():
    found = weights("", "At [the Bank of Verland|ORG] , governor/NOUN [Ann Lee's|PER] aide left")
    assert set(found) == {"Bank of Verland", "governor", "Ann Lee"}


def test_title_of_a_person_and_a_compound_modifier_are_not_phrases():
    found = weights("", "said [Judge Ann Lee|PER] of a short/ADJ-term/NOUN loan/NOUN")
    assert set(found) == {"Ann Lee", "short-term loan", "loan"}


def test_earlier_phrase_weighs_more():
    found = weights("", "a cargo/NOUN ship/NOUN\nand\na timber/NOUN fender/NOUN")
    assert found["cargo ship"] > found["timber fender"]


def test_untagged_rest_of_the_text_adds_to_the_counts():
    rest = "The timber fenders broke. Timber fenders rot."
    found = weights("", "a cargo/NOUN ship/NOUN\na timber/NOUN fender/NOUN", rest)
    assert found["timber fender"] > found["cargo ship"]


def test_title_counts_most_where_the_text_bears_it_out():
    found = weights(
        "a cargo/NOUN ship/NOUN and a bridge/NOUN shock/NOUN",
        "a timber/NOUN fender/NOUN and a timber/NOUN fender/NOUN and a cargo/NOUN ship/NOUN",
    )
    assert found["cargo ship"] > found["timber fender"] > found["bridge shock"]


def test_dates_weekdays_and_vague_words_are_not_phrases():
    lead = (
        "On Tuesday/PROPN morning/NOUN , [June 21|DATE] , a news/NOUN conference/NOUN heard "
        "last/ADJ year/NOUN was a bad/ADJ time/NOUN"
    )
    assert set(weights("", lead)) == {"conference"}


def test_publisher_or_agency_is_a_phrase_only_in_the_title():
    lead = "she told [Harbour Post|ORG] and [the Associated Press|ORG]"
    assert weights("", lead, publisher="The Harbour Post") == {}
    assert "Harbour Post" in weights("[Harbour Post|ORG] is sold", lead, publisher="Harbour Post")


def test_capitals_of_title_case_and_of_a_sentences_start_are_dropped():
    found = weights("Cargo/NOUN Ship/NOUN Hits [Sellen Bridge|LOC]")
    assert {"cargo ship", "Sellen Bridge"} <= set(found)
    assert "thick fog" in weights("", "Thick/ADJ fog/NOUN lay")


def test_german_nouns_keep_their_capitals():
    assert "Brücke" in weights("", "Brücke/NOUN gesperrt", lang="de")


def test_adjective_follows_its_noun_in_french():
    assert "marée noire" in weights("", "une marée/NOUN noire/ADJ", lang="fr")


def test_title_case_phrase_needs_the_text_to_bear_it_out():
    title = "Pupils/NOUN Plot/NOUN Walkout/NOUN Over Phone/NOUN Ban/NOUN"
    found = weights(title, "", "Pupils oppose the phone ban.")
    assert set(found) == {"pupils", "phone ban", "phone", "ban"}


def test_phrase_does_not_stop_in_the_middle_of_a_proper_name():
    found = weights("", "the Saudi/PROPN Crown/PROPN Prince/PROPN spoke")
    assert "Crown Prince" in found
    assert "Saudi Crown" not in found


def test_sum_of_money_is_no_part_of_a_phrase():
    assert set(weights("", "a $4B/PROPN cash/NOUN offer/NOUN")) == {"cash offer", "cash", "offer"}
