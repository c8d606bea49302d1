from itertools import chain, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsloom.text.tagger import load_tagger

REPORT = (
    "Oluwaseun Adeyemi, a director of Brightwater Holdings, flew from Lagos to Ulaanbaatar "
    "on June 21. Adeyemi said the new copper mine would open soon."
)


@pytest.fixture(scope="module")
def tagger():
    return load_tagger()


def entities(tagger, text):
    return [(mention.text, mention.type) for mention in tagger.tag([text])[0].entities]


def test_report_yields_its_people_organisations_places_and_dates(tagger):
    assert entities(tagger, REPORT) == [
        ("Oluwaseun Adeyemi", "PER"),
        ("Brightwater Holdings", "ORG"),
        ("Lagos", "LOC"),
        ("Ulaanbaatar", "LOC"),
        ("June 21", "DATE"),
        ("Adeyemi", "PER"),
    ]


def test_parts_of_speech_mark_out_a_noun_phrase(tagger):
    _, second = tagger.tag([REPORT])[0].sentences
    tags = " ".join(token.pos for token in second)
    assert tags == "PROPN VERB DET ADJ NOUN NOUN AUX VERB ADV PUNCT"


@pytest.mark.parametrize("case", [str, str.title, str.upper, str.lower])
def test_headline_yields_the_same_names_in_any_case(tagger, case):
    found = entities(tagger, case("Maria Lindqvist quits Volvo after protests spread in Sweden"))
    assert found == [
        (case("Maria Lindqvist"), "PER"),
        (case("Volvo"), "ORG"),
        (case("Sweden"), "LOC"),
    ]


def test_title_case_alone_makes_no_name(tagger):
    assert entities(tagger, "Heavy Rain Closes Schools As Farmers Count Their Losses") == []


def test_links_handles_and_emoji_are_neither_names_nor_nouns(tagger):
    (post,) = tagger.tag(["@Ann_Lee just landed in #Nairobi 😭 https://example.org/London"])
    assert [mention.text for mention in post.entities] == ["Nairobi"]
    tags = {post.text[start:end]: pos for start, end, pos in chain(*post.sentences)}
    assert (tags["@Ann_Lee"], tags["😭"], tags["https://example.org/London"]) == ("X", "SYM", "X")


def test_result_does_not_depend_on_the_rest_of_the_batch(tagger):
    texts = [REPORT, "", "Oslo votes", " \n", "Rain " * 300, "Volvo hires Maria Lindqvist"]
    assert tagger.tag(texts) == [tagger.tag([text])[0] for text in texts]


def test_text_of_thousands_of_sentences_is_tagged_to_its_end(tagger):
    (tagged,) = tagger.tag(["Go.\n" * 3_000 + "She flew to Lisbon."])
    assert len(tagged.sentences) == 3_001
    assert tagged.entities[-1].text == "Lisbon"


def test_half_of_a_surrogate_pair_does_no_harm(tagger):
    assert ("Lisbon", "LOC") in entities(tagger, "She flew to Lisbon \ud83d")


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*REPORT.split(), "\n"]) | st.text(max_size=4)).map(" ".join))
def test_entities_are_whole_tokens_of_one_sentence_and_in_order(tagger, text):
    (tagged,) = tagger.tag([text])
    assert all(tagged.sentences)
    for spans in (list(chain(*tagged.sentences)), tagged.entities):
        assert all(before.end <= after.start for before, after in pairwise(spans))
    for mention in tagged.entities:
        assert mention.text == text[mention.start : mention.end]
        assert any(
            mention.start in [token.start for token in sentence]
            and mention.end in [token.end for token in sentence]
            for sentence in tagged.sentences
        )
