from functools import partial

import pytest

from newsloom.moods import learning
from newsloom.moods.learning import Trial
from tests.moods.corpora import LABELS, examples, marked

learn_moods = partial(learning.learn_moods, fewest=1000)


def test_few_posts_tell_how_many_more_are_needed():
    learned = learn_moods([*marked(300), "no marker in this long post"])
    assert 100 < learned.labelled < 300
    assert (learned.needed, learned.trial, learned.model) == (1000, None, None)
    assert learn_moods([]).needed == 1000


def test_one_mood_alone_is_not_enough():
    learned = learn_moods(f"{text} :)" for text, _ in examples(2000))
    assert learned.labelled > 1000
    assert (learned.needed, learned.model) == (learned.labelled + 100, None)


def test_model_that_beats_chance_is_given_without_its_rare_labels():
    learned = learn_moods([*marked(2000), "one post alone is in love 😍"])
    assert learned.trial.recall > 0.7
    assert learned.model.labels == LABELS
    assert len(learned.model.examples) == learned.labelled - 1
    assert learned.needed <= learned.labelled


@pytest.mark.parametrize("seed", range(3))
def test_markers_that_have_nothing_to_do_with_the_words_give_no_model(seed):
    learned = learn_moods(marked(2000, seed, leaning=0))
    assert learned.trial.recall == pytest.approx(1 / 3, abs=0.1)
    assert learned.model is None


def test_lead_over_chance_must_be_both_sure_and_worth_having():
    assert Trial(recall=0.6, standard_error=0.01, chance=0.5).beats_chance
    assert not Trial(recall=0.6, standard_error=0.03, chance=0.5).beats_chance
    assert not Trial(recall=0.54, standard_error=0.001, chance=0.5).beats_chance
