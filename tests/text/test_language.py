import pytest

from newsloom.text import language
from newsloom.text.language import detect_language


@pytest.mark.parametrize(
    ("text", "lang"),
    [
        ("Pope Francis Visits Jordan", "en"),
        ("Marquez dominates practice", "en"),
        ("Frankie Knuckles dies", "en"),
        ("Polizei sucht Zeugen", "de"),
        ("Die Regierung will die Steuern für Familien senken", "de"),
        ("El gobierno anuncia nuevas ayudas para los agricultores", "es"),
        ("Les syndicats appellent à la grève dans les transports", "fr"),
        ("Правительство объявило о новых мерах поддержки", "ru"),
    ],
)
def test_headline_is_enough_to_tell_the_language(text, lang):
    assert detect_language(text) == lang


def test_english_prose_is_known_without_the_model(monkeypatch):
    monkeypatch.delattr(language, "_identifier")
    text = "The mayor said that the bridge, which was hit by a ship, would be shut for a month"
    assert detect_language(text, home="de") == "en"


def test_english_title_in_a_german_sentence_leaves_it_german():
    text = (
        "Der Film „The Man Who Came from the Sea“ eröffnet heute Abend die "
        "Berliner Filmfestspiele, teilte die Festivalleitung am Montag überraschend mit. "
        "Regisseurin und Hauptdarsteller werden auf dem roten Teppich erwartet, anschließend "
        "beginnt der Wettbewerb um den Goldenen Bären."
    )
    assert detect_language(text) == "de"


@pytest.mark.parametrize("text", ["", "👍", "https://news.example/a @someone"])
def test_text_without_words_is_taken_for_the_desks_own_language(text):
    assert detect_language(text, home="de") == "de"
