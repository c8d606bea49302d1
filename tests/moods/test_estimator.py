import pickle

import numpy as np
import pytest
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV

from newsloom.moods import MoodError
from newsloom.moods.estimator import MoodClassifier
from tests.moods.corpora import LABELS, examples

TEXTS, NAMES = map(list, zip(*examples(600), strict=True))
NUMBERS = np.array([(10, 2, 3)[LABELS.index(name)] for name in NAMES])


def test_estimator_predicts_as_the_model_does(model):
    copy = pickle.loads(pickle.dumps(MoodClassifier().fit(TEXTS, NAMES)))
    assert copy.predict(TEXTS[:50]).tolist() == model.predict(TEXTS[:50])


def test_grid_search_works_on_arrays_and_numeric_labels():
    grid = {"method": ["paper", "blend"], "bloom_bits": [3, None]}
    search = GridSearchCV(MoodClassifier(), grid, cv=2, scoring="f1_macro", error_score="raise")
    search.fit(np.array(TEXTS), NUMBERS)
    assert search.best_params_ == {"method": "blend", "bloom_bits": None}
    assert search.classes_.tolist() == [2, 3, 10]


def test_no_match_gets_the_largest_class_unless_another_is_chosen():
    assert MoodClassifier().fit(TEXTS, NAMES).predict(["unheard"]).tolist() == ["joy"]
    assert MoodClassifier(neutral=0).fit(TEXTS, NUMBERS).predict(["unheard"]).tolist() == [0]


def test_misuse_is_refused():
    with pytest.raises(NotFittedError):
        MoodClassifier().predict(TEXTS)
    with pytest.raises(MoodError, match="strings"):
        MoodClassifier().fit(np.ones((600, 2)), NAMES)
