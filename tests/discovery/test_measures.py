import numpy as np
import pytest
from nltk.metrics import BigramAssocMeasures

from compound_finder.discovery import measures


def test_the_worked_example():
    assert measures.pmi(6, 8, 7, 15) == pytest.approx(0.68, abs=0.005)


def test_pmi_and_log_likelihood_agree_with_nltk():
    generator = np.random.default_rng(0)
    for ab, more_a, more_b in generator.integers([1, 0, 0], [200, 5000, 5000], (200, 3)).tolist():
        a, b, n = ab + more_a, ab + more_b, 100_000
        assert measures.pmi(ab, a, b, n) == pytest.approx(BigramAssocMeasures.pmi(ab, (a, b), n))
        assert measures.log_likelihood(ab, a, b, n) == pytest.approx(
            BigramAssocMeasures.likelihood_ratio(ab, (a, b), n), abs=1e-6
        )


def test_words_that_only_occur_together_reach_the_maxima():
    assert (measures.npmi(5, 5, 5, 1000), measures.log_dice(5, 5, 5)) == pytest.approx((1, 14))


def test_the_discount():
    assert measures.pmi(5, 10, 10, 1600, discount=1) == 6


def test_undefined_measures_are_nan():
    undefined = [measures.pmi(0, 3, 0, 9), measures.pmi(2, 3, 3, 9, discount=2), measures.npmi(4, 4, 4, 4)]
    assert np.isnan([*undefined, measures.log_likelihood(0, 3, 3, 9), measures.log_dice(0, 0, 0)]).all()


def test_keyness_is_kilgarriffs():
    assert measures.keyness(35, 112_289_776, 263, 1_559_716_979) == pytest.approx(1.1224, abs=1e-4)


def test_log_likelihood_of_a_word_that_follows_itself():
    # "data data" in six "data": the table is 5, 1, 1 and 0.
    assert measures.log_likelihood(5, 6, 6, 6) == pytest.approx(2 * (5 * np.log(35 / 36) + 2 * np.log(7 / 6)))
    assert measures.log_likelihood(6, 6, 6, 6) == 0
