import numpy as np

from newsloom.text.tagger.features import UNKNOWN_WORD, word_features, word_key

LEXICON = np.array(sorted(map(word_key, ["zurich", "n't", "@user", "http://a.b"])), dtype=np.uint64)


def test_case_and_accents_change_only_the_shape():
    plain, dressed = word_features(["zurich", "Zürich"], LEXICON)
    assert (plain == dressed).tolist() == [True, False, True, True, True]


def test_curly_apostrophes_handles_and_links_find_their_entries():
    places = word_features(["Zurich", "n’t", "@ann", "www.example.org/x"], LEXICON)[:, 0]
    assert sorted(places) == [1, 2, 3, 4]


def test_words_outside_the_lexicon_are_unknown():
    words = [f"word{number}" for number in range(100)]
    assert set(word_features(words, LEXICON)[:, 0]) == {UNKNOWN_WORD}
