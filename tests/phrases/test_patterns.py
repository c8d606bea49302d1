import pytest

from newsloom.errors import NewsloomError
from newsloom.phrases import PhraseCounts
from newsloom.phrases.patterns import Patterns
from newsloom.settings import PhraseSettings, Settings
from tests.phrases.marked import tagged

DEFAULTS = PhraseSettings().patterns


def matches(marked, patterns=DEFAULTS):
    return {phrase.form: phrase.weight for phrase in Patterns(patterns).phrases(tagged(marked))}


def test_default_patterns_find_the_papers_examples():
    marked = "Secret/ADJ talks/NOUN began in/ADP Moscow/PROPN by June/PROPN 21/NUM"
    assert set(matches(marked)) == {"Secret talks", "in Moscow", "June 21"}


def test_pattern_has_choices_and_repeats():
    marked = "big/ADJ old/ADJ ships/NOUN left Skarvik/PROPN"
    assert set(matches(marked, ["ADJ* NOUN|PROPN"])) == {"big old ships", "Skarvik"}
    assert matches(marked, ["ADV?"]) == {}


def test_words_that_two_patterns_match_count_once():
    assert matches("old/ADJ ships/NOUN", ["ADJ NOUN", "ADJ+ NOUN"]) == {"old ships": 1}


def test_match_stays_within_a_sentence_and_takes_a_compound_whole():
    assert matches("old/ADJ\nships/NOUN") == {}
    assert set(matches("state/NOUN-owned/VERB ships/NOUN")) == {"state-owned ships"}


def test_story_counts_lemmas_and_shows_the_commonest_form():
    counts, patterns = PhraseCounts(), Patterns(["ADJ NOUN"])
    for marked in (
        "thick/ADJ fog/NOUN , thick/ADJ fog/NOUN , Old/ADJ ship/NOUN",
        "old/ADJ ships/NOUN",
        "old/ADJ ships/NOUN",
    ):
        counts.add(patterns.phrases(tagged(marked)), "en")
    assert counts.commonest() == ["old ships", "thick fog"]


@pytest.mark.parametrize("pattern", ["ADJECTIVE NOUN", "", "(NOUN+)+", "NOUN " * 7])
def test_wrong_pattern_is_refused_with_the_settings(tmp_path, pattern):
    (tmp_path / "settings.toml").write_text(f'[phrases]\npatterns = ["{pattern}"]')
    with pytest.raises(NewsloomError, match=r"phrases\.patterns.*is not a pattern"):
        Settings.of(tmp_path)
