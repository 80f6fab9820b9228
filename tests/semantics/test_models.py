from functools import partial

import numpy as np
import pytest
from helpers import topic_word

import compound_finder as cf
from compound_finder.files.destination import Destination
from compound_finder.semantics import subword
from compound_finder.semantics.composition import neural
from compound_finder.semantics.composition.base import Pairs
from compound_finder.semantics.composition.comparison import KINDS
from compound_finder.semantics.lookup import Lookup
from compound_finder.semantics.ranks import ranks, split_rows
from compound_finder.semantics.training import cosine_loss
from compound_finder.semantics.vectors import Vectors, cosine, unit

N = 4
_random = np.random.default_rng(0)
PAIRS = Pairs(*_random.normal(size=(2, 5, N)), np.array([0, 1, 1, -1, 2]), np.array([2, 2, -1, 0, 1]))
AFFINE = {"W": (2 * N, N), "b": (N,)}
CELL = {"grams": (6, N), "V": (2 * N, 3), "c": (3,), "W": (3, N)}
GRAMS = _random.integers(6, size=(5, 5))


@pytest.mark.parametrize(
    ("forward", "shapes", "inputs"),
    [
        (neural.matrix, AFFINE, PAIRS),
        (neural.wmask, AFFINE | {"modifier_masks": (3, N), "head_masks": (3, N)}, PAIRS),
        (neural.multimatrix, {"Ws": (2 * N, 3 * N), "bs": (3 * N,), "W": (3 * N, N), "b": (N,)}, PAIRS),
        (partial(subword.forward, "sum"), {"grams": (6, N)}, GRAMS),
        *((partial(subword.forward, order), CELL, GRAMS) for order in ("left-to-right", "balanced")),
        (partial(subword.forward, "best-first"), CELL | {"grams": (25, N)}, np.arange(25).reshape(5, 5)),
    ],
)
def test_gradients_match_finite_differences(forward, shapes, inputs):
    generator = np.random.default_rng(1)
    weights = {key: generator.normal(0, 0.5, shape) for key, shape in shapes.items()}
    target = unit(generator.normal(size=(5, N)))

    def run():
        return forward(weights, inputs, np.random.default_rng(2))  # the same dropout each time

    output, backprop = run()
    gradients = backprop(cosine_loss(output, target)[1])
    for key, values in weights.items():
        for place in np.ndindex(values.shape):
            values[place] += 1e-6
            slope = (cosine_loss(run()[0], target)[0] - cosine_loss(output, target)[0]) / 1e-6
            values[place] -= 1e-6
            assert gradients[key][place] == pytest.approx(slope, abs=1e-4)


@pytest.mark.parametrize(
    ("name", "weights", "expected"),
    [
        ("head", {}, [3, 4]),
        ("modifier", {}, [1, 2]),
        ("additive", {}, [4, 6]),
        ("multiplicative", {}, [3, 8]),
        ("weighted-additive", {"alpha_beta": np.array([2, 0.5])}, [3.5, 6]),
        ("dilation", {"lambda": np.array([3])}, [37, 64]),
    ],
)
def test_worked_examples(name, weights, expected):
    assert KINDS[name].apply(weights, Pairs(np.array([[1, 2]]), np.array([[3, 4]]), None, None)).tolist() == [expected]


def test_the_observed_vector_is_no_competitor():
    vectors = Vectors(list("abc"), np.array([[1.0, 0], [1, 1], [0, 1]]))
    assert ranks(np.array([[1, 0.1], [1, 2], [-1, 0]]), np.zeros(3, int), vectors).tolist() == [1, 2, 3]


def test_splits_are_seeded_and_disjoint():
    split = split_rows(100, 3)
    assert sorted(np.concatenate(split)) == list(range(100))
    assert split.test.tolist() == split_rows(100, 3).test.tolist() != split_rows(100, 4).test.tolist()


@pytest.fixture(scope="module")
def linear_world():
    """Compounds that are a fixed linear function of their parts, and not their sum."""
    generator = np.random.default_rng(0)
    words, mixing = unit(generator.normal(size=(30, 12))), generator.normal(size=(24, 12))
    pairs = [(a, b) for a in range(30) for b in range(30) if a != b]
    matrix = np.vstack([words, [np.hstack([words[a], words[b]]) @ mixing for a, b in pairs]])
    names = [f"w{n}" for n in range(30)] + [f"w{a}_w{b}" for a, b in pairs]
    return Vectors(names, matrix.astype(np.float32)), np.hstack([words[3], words[3]]) @ mixing


def test_trained_models_learn_what_addition_cannot_and_survive_saving(linear_world, tmp_path):
    vectors, unseen = linear_world
    comparison = cf.compose(Lookup(vectors))
    median = comparison.results.set_index("model")["rank_median"]
    assert (median[["full-additive", "matrix", "wmask", "multimatrix"]] == 1).all()
    assert median["lexical-function"] < 100 < median["additive"]
    for name, model in comparison.models.items():
        model.save(tmp_path / name)
        with pytest.warns(cf.CompoundFinderWarning, match=name):
            composed = [Lookup(vectors).vector("w3 w3", model=each) for each in (model, cf.load_model(tmp_path / name))]
        assert composed[0].tolist() == composed[1].tolist()
        assert name != "wmask" or cosine(composed[0], unseen) > 0.99


def test_compose_as_a_command(topical_index, tmp_path, command, linear_world):
    saved, plot = tmp_path / "best.model", tmp_path / "ranks.png"
    table = command("compose", topical_index, "--models", "head,additive", "--save", saved, "--plot", plot).table
    assert table["model"].tolist() == ["head", "additive"]
    assert plot.read_bytes().startswith(b"\x89PNG")
    unseen = command("neighbours", topical_index, f"{topic_word(2, 9)} {topic_word(2, 0)}", "--composition", saved)
    assert "composed" in unseen.err
    assert unseen.table["neighbour"][0].startswith(topic_word(2, 0)[0])
    linear_world[0].save(Destination(tmp_path / "other.txt"))
    assert command("neighbours", "--vectors", tmp_path / "other.txt", "w1", "--composition", saved).failed_with(
        "other vectors"
    )


@pytest.fixture(scope="module")
def german():
    """Every word is two stems, and means their sum. Apfelbaum is left out."""
    generator = np.random.default_rng(0)
    firsts = "Apfel Birnen Kirsch Garten Wasser Winter Sommer Stein Holz Glas Feld Berg Nuss Sonnen Regen".split()
    seconds = "baum saft haus kuchen wiese blatt markt zweig schale garten kern korb".split()
    meaning = {stem: generator.normal(size=16) for stem in firsts + seconds}
    words = {a + b: meaning[a] + meaning[b] for a in firsts for b in seconds}
    unseen = words.pop("Apfelbaum")
    return Vectors(list(words), np.array(list(words.values()), np.float32)), unseen


def test_subwords_give_an_unknown_word_a_vector_and_a_tree(german, tmp_path):
    vectors, unseen = german
    comparison = cf.compose(Lookup(vectors), subword=True)
    assert comparison.results["model"].tolist() == list(subword.ORDERS)
    comparison.models["balanced"].save(tmp_path / "m")
    balanced = cf.load_model(tmp_path / "m")
    assert balanced.tree("Apfelbaum") == ((("Apfe", "pfel"), ("felb", "elba")), ("lbau", "baum"))
    assert comparison.models["left-to-right"].tree("Apfelb") == (("Apfe", "pfel"), "felb")
    assert all(cosine(model.vector("Apfelbaum"), unseen) > 0.7 for model in comparison.models.values())
    assert all(np.linalg.norm(balanced.vector(text)) > 0 for text in ("", "ß", "日本語のテキスト"))


def test_neighbours_of_an_unknown_word(german, tmp_path, command):
    german[0].save(Destination(tmp_path / "de.vec"))
    nearest = command("neighbours", "--vectors", tmp_path / "de.vec", "Apfelbaum").table["neighbour"][0]
    assert nearest.startswith("Apfel") or nearest.endswith("baum")
