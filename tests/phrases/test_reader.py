import pytest

from newsloom.errors import ModelError
from newsloom.phrases import PhraseReader, unpack_tags
from newsloom.settings import Settings
from tests.desk import article
from tests.news import WIRE_TEXT

PAPER = Settings().with_phrase_method("paper")


@pytest.fixture(scope="module")
def reader():
    return PhraseReader()


def test_short_report_has_ten_phrases(reader):
    (phrases,) = reader.phrases([article("Ferry runs aground", WIRE_TEXT)])
    assert len(phrases) == 10
    assert "thick fog" in phrases


def test_only_the_lead_gives_phrases_but_mentions_come_from_the_whole_text(reader):
    filler = " ".join(f"The tug pulled for {n} hours in the thick fog." for n in range(40))
    report = article("", f"{filler} Then Angela Merkel arrived in Germany.")
    assert not any("Merkel" in phrase for phrase in reader.phrases([report])[0])
    assert "Angela Merkel" in [mention.text for mention in reader.mentions([report])[0]]


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        (
            "ru",
            "Лесной пожар идёт на город. От лесного пожара бегут. Дым и лесной пожар.",
            "лесной пожар",
        ),
        (
            "es",
            "La marea negra llega a la costa. Temen la marea negra en el puerto.",
            "marea negra",
        ),
        ("zh", "森林火灾仍在蔓延。消防员扑救森林火灾。居民因森林火灾撤离。", "森林火灾"),
    ],
)
def test_language_without_a_tagger_has_phrases_and_no_entities(reader, lang, text, expected):
    report = article("", text, lang=lang)
    assert reader.phrases([report])[0][0] == expected
    assert reader.mentions([report]) == [[]]
    assert PhraseReader(PAPER).phrases([report])[0]


def test_language_is_detected_and_english_tagger_kept_to_english(reader):
    german = (
        "Angela Merkel hat am Montag in Berlin über die Zukunft der Europäischen Union geredet."
    )
    english = "Angela Merkel spoke about the future of the European Union in Berlin on Monday."
    found = reader.mentions([article("", text, lang=None) for text in (german, english)])
    assert [bool(mentions) for mentions in found] == [False, True]


def test_missing_tagger_is_an_error_only_for_its_language():
    reader = PhraseReader(Settings(phrases={"taggers": {"de": "de_no_such_pipeline"}}))
    assert reader.read([article("Ferry runs aground")])
    with pytest.raises(ModelError, match="de_no_such_pipeline"):
        reader.read([article("Fähre auf Grund", lang="de")])


def test_tags_unpack_only_under_the_recipe_that_made_them(reader):
    (tags,) = reader.read([article("Ferry runs aground", WIRE_TEXT)])
    assert unpack_tags(tags.pack(), reader.recipe) == tags
    assert unpack_tags(tags.pack(), PhraseReader(PAPER).recipe) is None
    assert unpack_tags(b"\x93\x01", reader.recipe) is None


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        (
            "de",
            "BERLIN (dpa) - Die Gewerkschaft fordert höhere Löhne.",
            "Gewerkschaft|höhere Löhne",
        ),
        ("ru", "Профсоюз требует повышения зарплаты.", "профсоюз|повышения зарплаты"),
    ],
)
def test_verb_is_known_by_its_ending_in_german_and_russian(lang, text, expected):
    (found,) = PhraseReader().phrases([article("", text, lang=lang)])
    assert set(found) == set(expected.split("|"))


def test_adjective_of_a_place_and_a_compound_with_initials_stay_with_their_nouns():
    text = "The North Korean regime condemned the U.S.-led drills."
    (found,) = PhraseReader().phrases([article("", text)])
    assert set(found) == {"North Korean regime", "U.S.-led drills"}
