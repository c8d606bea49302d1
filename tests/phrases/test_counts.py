import random
from functools import partial

from newsloom.phrases import Background, PhraseCounts
from newsloom.phrases.background import STORIES_REMEMBERED
from newsloom.phrases.tags import Phrase
from tests.desk import article


def counted(*articles):
    counts = PhraseCounts()
    for weights in articles:
        counts.add([Phrase(form, weight, 1) for form, weight in weights.items()], "en")
    return counts


def test_near_repeats_are_shown_once():
    weights = {
        "Skarvik oil spill": 100,
        "oil spills": 60,
        "Marigold oil spill": 55,
        "Marine Accident Board": 50,
        "MAB": 45,
        "sea birds": 10,
    }
    assert counted(weights).most_telling() == [
        "Skarvik oil spill",
        "Marine Accident Board",
        "sea birds",
    ]


def test_word_gives_way_to_the_phrase_that_it_is_mostly_part_of():
    assert counted({"spill": 100, "oil spill": 40}).most_telling() == ["oil spill"]
    assert counted({"listeria": 100, "listeria joke": 5}).most_telling() == ["listeria"]


def test_agreement_between_articles_beats_one_articles_repeating():
    counts = counted({"malt loaf": 100, "cave rescue": 30}, *[{"cave rescue": 30}] * 2)
    assert counts.most_telling() == ["cave rescue", "malt loaf"]


def test_phrase_gains_from_the_articles_that_have_its_words():
    counts = counted({"malt loaf": 100, "cave rescue": 60})
    for _ in range(2):
        counts.add_words(article("Cavers found", "Rescues from caves are rare."))
    assert counts.most_telling() == ["cave rescue", "malt loaf"]


def test_storys_main_word_does_not_lift_a_stray_phrase_above_a_shared_one():
    counts = counted({"ferry joke": 10, "life raft": 10})
    for number in range(9):
        counts.add_words(article("Ferry aground", "A life raft left." if number < 4 else ""))
    assert counts.most_telling() == ["life raft", "ferry joke"]


def test_two_ends_of_one_phrase_are_not_both_shown():
    weights = {"net neutrality": 100, "neutrality rules": 50}
    assert counted(weights).most_telling() == ["net neutrality", "neutrality rules"]
    assert counted(weights | {"net neutrality rules": 40}).most_telling() == ["net neutrality"]


def test_spelling_in_running_text_beats_guesses_from_headlines():
    counts = PhraseCounts()
    for phrase in [Phrase("Fare Rise", 9, 1)] * 5 + [Phrase("fare rise", 1, 20)]:
        counts.add([phrase], "en")
    assert counts.most_telling() == ["fare rise"]


def test_publisher_is_shown_only_if_a_title_names_it():
    counts, is_publisher = counted({"Daily Lantern": 9, "ferry": 1}), "Daily Lantern".__eq__
    assert counts.most_telling(is_publisher=is_publisher) == ["ferry"]
    counts.add([Phrase("Daily Lantern", 1, 1, in_title=True)], "en")
    assert counts.most_telling(is_publisher=is_publisher) == ["Daily Lantern", "ferry"]


def test_phrase_of_many_stories_falls_behind_one_of_this_story_alone():
    counts, background = counted({"prime minister": 100, "fare rise": 60}), Background()
    background.note("this", counts.leading_keys(30))
    distinctness = partial(background.distinctness, story="this")
    assert counts.most_telling(distinctness) == ["prime minister", "fare rise"]
    for number in range(10):
        background.note(f"other {number}", counts.leading_keys(1))
    assert counts.most_telling(distinctness) == ["fare rise", "prime minister"]


def test_background_counts_a_story_once_and_forgets_the_oldest():
    background = Background()
    for _ in range(3):
        background.note("old", ["ferry"])
    assert background.distinctness("ferry", "old") == 1
    assert background.distinctness("ferry", "new") < 1
    for number in range(STORIES_REMEMBERED):
        background.note(str(number), ["other"])
    assert background.distinctness("ferry", "new") == 1


def test_bounded_counts_agree_with_exact_ones_and_notice_a_late_turn():
    rng, counts = random.Random(1), PhraseCounts()
    for number in range(600):
        forms = [f"k{rng.randrange(10**6)}" for _ in range(30)]
        forms += [f"a{rank}" for rank in range(9) if number % 20 > rank]
        forms += ["late"] * (number >= 400)
        counts.add([Phrase(form, 1, 1) for form in forms], "en")
        assert len(counts.counts) <= 240
    assert counts.commonest() == [*(f"a{rank}" for rank in range(9)), "late"]
