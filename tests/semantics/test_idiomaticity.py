import numpy as np
import pytest
from helpers import IDIOM, LITERAL, tagged, topical_documents

import compound_finder as cf
from compound_finder.discovery.entries import word_pairs_of
from compound_finder.semantics.idiomaticity import combined, tempered, unbiased_cosine
from compound_finder.semantics.substitution import substitutability
from compound_finder.semantics.vectors import cosine, unit


def test_a_small_sample_does_not_lower_the_cosine():
    generator, mean = np.random.default_rng(0), np.eye(100)[0]
    direction = np.tile(unit(mean + np.eye(100)[1]), (300, 1))
    for size in 30, 300:
        sums = unit(3 * mean + generator.normal(size=(300, size, 100))).sum(axis=1)
        assert unbiased_cosine(sums, np.full(300, size), direction).mean() == pytest.approx(0.5**0.5, abs=0.02)
        assert (cosine(sums, direction).mean() < 0.65) == (size == 30)


def test_contexts_that_agree_on_nothing_give_no_cosine():
    sums = np.array([[0.0, 0], [1, 0], [1, 1], [2, 0]])
    cosines = unbiased_cosine(sums, np.array([0, 1, 2, 2]), np.tile([0.6, 0.8], (4, 1)))
    assert cosines == pytest.approx([np.nan, np.nan, np.nan, 0.6], nan_ok=True)


def test_substitutes_are_other_partners_that_are_seen_twice():
    pairs = ["apple/N tree/N", "pear/N tree/N", "apple/N orchard/N", "red/N herring/N"] * 2 + ["red/N orchard/N"]
    corpus = tagged(*pairs)
    vectors = {"apple": [1, 0], "pear": [0.6, 0.8], "tree": [0, 1], "orchard": [0.6, 0.8], "herring": [0, 1]}
    find, row_of = corpus.vocabulary.find, np.full(len(corpus.vocabulary), -1)
    row_of[list(map(find, vectors))] = range(len(vectors))
    modifier, head = np.array([[find("apple"), find("red")], [find("tree"), find("herring")]])
    found = substitutability(modifier, head, word_pairs_of(corpus), row_of, np.array(list(vectors.values())))
    assert found.ravel() == pytest.approx([0.8 / 3, 0, 0.6 / 3, np.nan], nan_ok=True)


def test_contexts_weigh_as_much_as_both_signs_of_fixedness():
    signs = np.array([[0.69, 0.68, 6.5], [0.96, 0.68, 6.5], [0.69, 0.58, 6.5], [0.69, 0.68, 9.7]])
    assert combined(*signs.T) == pytest.approx([0, 1, 0.5, 0.5])


def test_only_a_striking_value_needs_witnesses():
    strength, witnesses, name_share = np.array([[2, 1, 1], [6.5, 10, 0], [6.5, 30, 0], [6.5, 20, 0.5], [6.5, 99, 1]]).T
    assert tempered(strength, witnesses, name_share) == pytest.approx([2, 4.5, 5.5, 3.5, 2.5])


def test_a_value_does_not_depend_on_the_rest_of_the_list(space):
    listed = cf.discover(space.corpus, compositionality=True).to_frame().set_index("compound")["idiomaticity"]
    alone = cf.rank(space.corpus, [IDIOM], compositionality=True)["idiomaticity"]
    assert alone.tolist() == pytest.approx([listed[IDIOM]], abs=1e-3)
    assert listed[LITERAL] < 0 and listed[IDIOM] > 2.5


def test_a_name_is_no_more_than_striking():
    as_noun, as_name = (" ".join(f"{word}/{tag}" for word in IDIOM.split()) for tag in "NP")
    corpus = tagged(*(text.replace(as_noun, as_name) for text in topical_documents()))
    with pytest.warns(cf.CompoundFinderWarning, match="rough"):
        cf.embed(corpus, dimensions=20)
    assert cf.rank(corpus, [IDIOM], compositionality=True)["idiomaticity"].tolist() == pytest.approx([2.5])
