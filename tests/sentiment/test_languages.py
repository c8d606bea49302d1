import pytest

from newsloom.sentiment.languages import corpus_languages, guess_language

GERMAN = "Das ist eine schreckliche Entscheidung der Regierung"


@pytest.mark.parametrize(
    "text", ["Yes, I am.", "No problem comrade", "Byebye", "I wanna die", "👍"]
)
def test_short_english_is_not_lost_to_a_shaky_guess(text):
    assert guess_language(text, ["en"], "en") == "en"


@pytest.mark.parametrize("text", [GERMAN, "Das ist schrecklich", "Ужасно", "最悪の決定だ"])
def test_foreign_text_is_not_taken_for_english(text):
    assert guess_language(text, ["en"], "en") != "en"


def test_corpus_has_the_languages_of_more_than_a_few_strays():
    texts = [(GERMAN, None)] * 20 + [("oui", "fr")] * 10 + [("sí", "es")]
    assert corpus_languages(texts, "en") == ["de", "fr"]
