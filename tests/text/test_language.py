import pytest

from newsloom.text.language import detect_language


@pytest.mark.parametrize(
    ("text", "lang"),
    [
        ("Pope Francis Visits Jordan", "en"),
        ("Die Regierung will die Steuern für Familien senken", "de"),
        ("El gobierno anuncia nuevas ayudas para los agricultores", "es"),
        ("Les syndicats appellent à la grève dans les transports", "fr"),
        ("Правительство объявило о новых мерах поддержки", "ru"),
    ],
)
def test_headline_is_enough_to_tell_the_language(text, lang):
    assert detect_language(text) == lang


@pytest.mark.parametrize("text", ["", "👍", "https://news.example/a @someone"])
def test_text_without_words_is_taken_for_the_desks_own_language(text):
    assert detect_language(text, home="de") == "de"
