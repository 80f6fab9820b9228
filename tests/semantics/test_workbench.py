import re
from pathlib import Path

import numpy as np
import pytest
from helpers import IDIOM, LITERAL, topic_word
from scipy import sparse

import compound_finder as cf
from compound_finder.files.destination import Destination
from compound_finder.semantics.composition.comparison import CompositionModel
from compound_finder.semantics.lookup import Lookup
from compound_finder.semantics.vectors import Vectors, cosine, unit

MODIFIER, HEAD = IDIOM.split()


@pytest.fixture
def head_model(space):
    return CompositionModel("head", {}, space.vectors.fingerprint)


def test_a_given_model_is_used_for_an_attested_compound(space, head_model):
    assert space.vector(IDIOM, model=head_model) == pytest.approx(unit(space.vector(HEAD)))
    assert space.neighbours(IDIOM, model=head_model)["neighbour"][0] == HEAD
    assert space.similarity(IDIOM, IDIOM, model=head_model) == pytest.approx(space.similarity(HEAD, IDIOM), abs=1e-5)
    assert LITERAL in space.neighbours(LITERAL, model=head_model, top=40)["neighbour"].tolist()
    with pytest.warns(cf.CompoundFinderWarning, match="not used"):
        space.vector(HEAD, model=head_model)


def test_a_composed_vector_is_not_compared_with_itself(space, head_model):
    with pytest.raises(cf.CompoundFinderError, match="no vector of its own"):
        space.similarity(f"{HEAD} {HEAD} {HEAD}", f"{HEAD} {HEAD} {HEAD}", model=head_model)


def test_the_columns_of_a_model(space, head_model, topical_index, command, tmp_path, write):
    head_model.save(tmp_path / "m")
    candidates = write("c.txt", f"{IDIOM}\n{HEAD} unheard\n{HEAD}\n")
    table = command("score", topical_index, "--candidates", candidates, "--composition", tmp_path / "m").table
    table = table.set_index("candidate")
    assert table["composed_cosine"].notna().sum() == 1
    assert table["composed_cosine"][IDIOM] == pytest.approx(space.similarity(IDIOM, HEAD), abs=1e-3)
    assert table["composed_rank"][IDIOM] == 1 + space.neighbours(IDIOM, top=999)["neighbour"].tolist().index(HEAD)
    assert cf.discover(space.corpus, composition=head_model).to_frame()["composed_cosine"].median() > 0.8
    assert "needs --composition" in command("extract", topical_index, "--rank-by", "composed_rank").err


def test_compositionality_from_own_vectors(topical_index, command, write):
    path = write("v.txt", f"{MODIFIER} 2 0\n{HEAD} 0 1\n{MODIFIER}_{HEAD} 3 4\n")
    table = command("extract", topical_index, "--vectors", path).table.dropna(subset="compositionality")
    assert table["compound"].tolist() == [IDIOM]
    columns = ["compositionality", "modifier_similarity", "head_similarity"]
    assert table[columns].iloc[0].tolist() == pytest.approx([1.4 / 2**0.5, 0.6, 0.8], abs=1e-3)
    assert cf.load_vectors(path).compositionality(IDIOM) == pytest.approx(1.4 / 2**0.5)
    assert command("similarity", "--vectors", path, HEAD, IDIOM).table["similarity"][0] == pytest.approx(0.8)
    assert command("extract", topical_index, "--vectors", path, "-o", path, "--force").status != 0


def test_neighbours_of_any_vector(space):
    assert space.neighbours(3 * space.vector(IDIOM))["neighbour"][0] == IDIOM
    for wrong in [1.0, 2.0], np.zeros(20), np.full(20, np.nan), ["a"] * 20:
        with pytest.raises(cf.CompoundFinderError, match="vector"):
            space.neighbours(wrong)


def test_the_matrices_are_those_behind_the_vectors(space):
    counts, weights, reduced = space.counts(), space.ppmi(), space.svd()
    assert counts.row(IDIOM).index[0][0] == topic_word(7, 0)[0]
    assert cf.ppmi(counts, smoothing=0.75).to_frame().to_numpy() == pytest.approx(weights.values.toarray(), abs=1e-4)
    assert reduced.sigma[:5] == pytest.approx(np.linalg.svd(weights.values.toarray())[1][:5], rel=1e-3)
    assert (reduced.u * reduced.sigma).loc[IDIOM].to_numpy() == pytest.approx(space.vector(IDIOM), abs=1e-3)


def test_the_documented_example():
    page = (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")
    names = {}
    exec(next(code for code in re.findall(r"```python\n(.*?)```", page, re.S) if "cappuccino" in code), names)
    assert names["pmi"] == pytest.approx(0.68, abs=0.005)
    assert names["reduced"].sigma == pytest.approx(np.linalg.svd(names["weights"])[1][:2], rel=1e-4)
    assert cf.ppmi(sparse.coo_array(names["counts"].to_numpy() / 100))[0, 0] == pytest.approx(0.68, abs=0.005)


@pytest.mark.parametrize("counts", [[[1, -1]], [[1, np.nan]], [1, 2], [["a"]], [[]]])
def test_what_is_no_table_of_counts_is_refused(counts):
    with pytest.raises(cf.CompoundFinderError, match="`counts`"):
        cf.ppmi(counts)


@pytest.fixture(scope="module")
def german():
    """Solid compounds that mean their modifier less their head."""
    stems = dict(zip("ABCDEFGHIJ", unit(np.random.default_rng(0).normal(size=(10, 8))), strict=True))
    triples = [(a, b, a + b.lower()) for a in stems for b in stems if a != b]
    words = stems | {whole: stems[a] - stems[b] for a, b, whole in triples}
    return Vectors(list(words), np.array(list(words.values()), np.float32)), triples


def test_own_triples_split_and_function(german, tmp_path):
    space, triples = Lookup(german[0]), [(*each, "test" if n < 7 else "train") for n, each in enumerate(german[1])]
    comparison = cf.compose(space, triples=triples, models=["additive"], functions={"less": lambda u, v: u - v})
    assert comparison.results["tested"].tolist() == [7, 7]
    assert comparison.results["cosine"].tolist() == pytest.approx([1, 0], abs=1e-5)
    with pytest.warns(cf.CompoundFinderWarning, match="less"):
        assert cosine(space.vector("A B"), space.vector("Ab")) == pytest.approx(1)
    with pytest.raises(cf.CompoundFinderError, match="cannot be saved"):
        comparison.best.save(tmp_path / "m")
    with pytest.raises(cf.CompoundFinderError, match="more than one split"):
        cf.compose(space, triples=[*triples, ("A", "B", "Ab", "train")])
    with pytest.raises(cf.CompoundFinderError, match="shaped"):
        cf.compose(space, triples=triples, models=[], functions={"flat": lambda u, v: u[0]})


@pytest.mark.parametrize(("header", "row"), [("", "{0} {1} {2}"), ("Compound;Modifier;Head\n", "{2};{0};{1}")])
def test_triples_from_a_file(german, tmp_path, write, command, header, row):
    german[0].save(Destination(tmp_path / "de.vec"))
    path = write("t.txt", header + "\n".join(row.format(*each) for each in [*german[1], ("A", "Z", "Az")]))
    outcome = command("compose", "--vectors", tmp_path / "de.vec", "--triples", path, "--models", "wmask")
    assert outcome.table["rank_median"].tolist() == [1]
    assert "left out 1 of 91" in outcome.err
