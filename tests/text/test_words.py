import pytest

from newsloom.text.words import capitalised_words, content_lemmas, is_proper_name, lemma, words


@pytest.mark.parametrize(
    ("lang", "first", "second"),
    [
        ("en", "Ministers Are Suing The Banks", "a minister sued the bank"),
        ("en", "The U.S. envoy’s visit", "US envoy visits"),
        ("en", "1,200 homes", "1200 homes"),
        ("de", "Die Häuser wurden geräumt", "das Haus räumen"),
        ("ru", "землетрясения в Москве", "Землетрясение: Москва"),
        ("fr", "L'enquête sur les élections", "une enquête, une élection"),
        ("es", "los incendios de las islas", "un incendio en la isla"),
    ],
)
def test_forms_of_the_same_words_have_the_same_lemmas(lang, first, second):
    assert content_lemmas(first, lang) == content_lemmas(second, lang) != []


def test_initials_are_kept_though_they_spell_a_stop_word():
    assert content_lemmas("WHO told us who will go", "en") == ["who"]


def test_words_that_make_news_are_not_stop_words():
    assert content_lemmas("fire bill help", "en") == ["fire", "bill", "help"]


def test_language_without_a_dictionary_keeps_its_words_in_lower_case():
    assert lemma("Habari", "xx") == "habari"


def test_text_without_spaces_is_cut_into_pairs_of_characters():
    assert words("東京で地震", "ja") == ["東京", "京で", "で地", "地震"]


def test_capitals_mark_names_in_a_sentence_but_not_in_title_case():
    assert capitalised_words("Shares in Apple fell on the news from Turkey") == ["Apple", "Turkey"]
    assert capitalised_words("Shares Fall On The News") == []


def test_word_that_no_dictionary_has_is_a_name_wherever_it_stands():
    assert is_proper_name("Dunmarrow", "en")
    assert not is_proper_name("Earthquake", "en")
