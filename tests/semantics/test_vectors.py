from collections import Counter

import numpy as np
import pytest
from gensim.models import KeyedVectors
from helpers import IDIOM, LITERAL, SAMPLE, tagged, topic_word
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

import compound_finder as cf
from compound_finder.discovery.phrases import Phrases
from compound_finder.semantics.cooccurrence import count_cooccurrences
from compound_finder.semantics.embedding import Projection
from compound_finder.semantics.ppmi import context_shares, ppmi
from compound_finder.semantics.settings import VectorSettings

COUNTS = sparse.csr_array([[6, 2, 0], [1, 1, 0], [0, 1, 4]])


def test_ppmi_of_the_worked_example():
    weights = ppmi(COUNTS, context_shares(COUNTS, 1)).toarray()
    assert weights[0, 0] == pytest.approx(0.68, abs=0.01)
    assert weights[0, 1] == weights[0, 2] == 0
    assert ppmi(COUNTS, context_shares(COUNTS, 1), shift=2)[2, 2] == pytest.approx(weights[2, 2] - 1)
    assert context_shares(COUNTS, 0.75)[0] == pytest.approx(7**0.75 / (7**0.75 + 2 * 4**0.75))


@pytest.mark.parametrize("p", [0, 0.5, 1])
def test_vectors_are_u_times_a_power_of_sigma(p):
    projection = Projection.fit(COUNTS, np.arange(3), VectorSettings(p=p, dimensions=2))
    u, sigma, _ = np.linalg.svd(ppmi(COUNTS, projection.shares).toarray())
    assert abs(projection(COUNTS)) == pytest.approx(abs(u[:, :2] * sigma[:2] ** p), abs=1e-4)


@given(st.lists(st.lists(st.sampled_from(["oil", "gas", "the"]), min_size=1, max_size=12), min_size=1, max_size=5))
def test_cooccurrences_equal_a_naive_recount(documents):
    corpus = tagged(*(" ".join(w if w == "the" else f"{w}/V" for w in words) for words in documents), "oil/N", "gas/N")
    vocabulary, expected = corpus.vocabulary, Counter()
    for words in documents:
        for start in (n for n in range(len(words)) if words[n : n + 2] == ["oil", "gas"]):
            left, right = ([w for w in side if w != "the"] for side in (words[:start], words[start + 2 :]))
            expected.update(left[-2:] + right[:2])
    contexts = np.array([vocabulary.find("oil"), vocabulary.find("gas")])
    counted = count_cooccurrences(corpus, Phrases.typed(["oil gas"], vocabulary), contexts, 2)
    assert counted.counts.toarray().tolist() == [[expected["oil"], expected["gas"]]]


def test_an_idiom_is_told_from_literal_compounds(space, topical_index, command):
    assert space.compositionality(IDIOM) < 0.2 < 0.8 < space.compositionality(LITERAL)
    assert command("extract", topical_index, "--rank-by", "idiomaticity").table["compound"][0] == IDIOM


def test_what_is_too_rare_gets_an_empty_cell(space):
    assert space.compositionality(f"{topic_word(0, 0)} unheard") is None
    ranked = cf.rank(space.corpus, [LITERAL, f"{topic_word(3, 0)} {topic_word(4, 0)}"], compositionality=True)
    assert ranked.filter(regex="ity$").isna().sum(axis=1).tolist() == [0, 4]


def test_a_small_corpus_is_told_the_size_it_needs(command):
    outcome = command("extract", SAMPLE, "--compositionality")
    assert outcome.status == 1
    assert "at least 20,000 words" in outcome.err


def test_neighbours_share_the_topic(topical_index, command):
    found = command("neighbours", topical_index, LITERAL, "--top", 10).table["neighbour"]
    assert len(found) == 10
    assert LITERAL not in found.tolist()
    assert found.str.startswith(LITERAL[0]).all()


@pytest.mark.parametrize("name", ["v.txt", "v.bin"])
def test_gensim_reads_our_vectors_and_we_read_gensims(space, tmp_path, name):
    space.save(tmp_path / name)
    theirs = KeyedVectors.load_word2vec_format(tmp_path / name, binary=name.endswith("bin"))
    assert theirs[LITERAL.replace(" ", "_")] == pytest.approx(space.vector(LITERAL), abs=1e-4)
    theirs.save_word2vec_format(str(tmp_path / f"{name}.gz"), binary=name.endswith("bin"))
    assert cf.load_vectors(tmp_path / f"{name}.gz").vector(LITERAL) == pytest.approx(space.vector(LITERAL), abs=1e-4)


@pytest.mark.parametrize("name", ["v.bin.gz", "v.txt.bz2", "v.bin.xz", "v.bin.zst"])
def test_compressed_vectors_read_back(space, tmp_path, name):
    space.save(tmp_path / name)
    assert cf.load_vectors(tmp_path / name).vector(LITERAL) == pytest.approx(space.vector(LITERAL), abs=1e-4)


@pytest.mark.parametrize(("text", "cause"), [("2 2\na 1 2\nb 1\n", "line 3"), ("3 2\na 1 2\n", "cut short")])
def test_broken_vectors_are_named(write, text, cause):
    with pytest.raises(cf.CompoundFinderError, match=cause):
        cf.load_vectors(write("v.txt", text))


def test_embed_is_seeded_and_the_index_keeps_its_vectors(space, topical_index, tmp_path, command):
    assert command("embed", topical_index, "--dimensions", 20, "-o", tmp_path / "v.bin").status == 0
    assert cf.load_vectors(tmp_path / "v.bin").vectors.fingerprint == space.vectors.fingerprint
    assert cf.space_of(cf.Corpus.open(topical_index)).vectors.matrix.shape[1] == 20
