import math

import pytest
from helpers import tagged

import compound_finder as cf


def test_a_modifier_is_counted_without_its_plural_and_a_head_with_it():
    corpus = tagged("tea/N pot/N . " * 3 + "tea/N . teas/Ns . teas/Ns . pots/Ns . pots/Ns . pot/N .", filler=28)
    row = cf.rank(corpus, ["tea pot"]).iloc[0]
    pmi = math.log2(3 * 96 / (4 * 6))
    assert row[["pmi", "npmi", "log_dice"]].tolist() == pytest.approx(
        [pmi, pmi / -math.log2(3 / 96), 14 + math.log2(2 * 3 / (4 + 6))]
    )


def test_keyness_compares_uses_per_million():
    here, there = tagged("oil/N pump/N . " * 2, filler=32), tagged("oil/N pumps/Ns .", filler=66)
    keyness = cf.rank(here, ["oil pump"], reference=there)["keyness"].item()
    assert keyness == pytest.approx((2e6 / 100 + 1) / (1e6 / 200 + 1))


@pytest.mark.filterwarnings("ignore:.*spelled apart")
def test_a_solid_spelling_is_a_use_of_both_parts():
    corpus = tagged("data/N base/N . " + "database/N . " * 3 + "data/N . base/N . base/N .", filler=24)
    assert cf.rank(corpus, ["database"], closed=True)["pmi"].item() == pytest.approx(math.log2(4 * 80 / (5 * 6)))


def test_ties_fall_by_score_and_then_the_alphabet():
    corpus = tagged("tea/N pot/N . oil/N pump/N . bus/N stop/N . " * 2 + "bus/N . " * 9)
    assert list(cf.discover(corpus, rank_by="frequency")) == ["oil pump", "tea pot", "bus stop"]
    assert list(cf.discover(corpus, rank_by="score", top=1)) == ["oil pump"]
