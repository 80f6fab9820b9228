import numpy as np
import pandas as pd
import pytest
from helpers import tagged, topical_documents

import compound_finder as cf
from compound_finder.discovery.phrases import Phrases
from compound_finder.semantics.closed import is_shown_by_signs, possible_splits


@pytest.fixture(scope="module")
def corpus():
    return tagged(
        "a data/N base/N . a data/N - base/N . " + "a database/N . the databases/Ns , carpet/N , car/N , pet/N . " * 3
    )


def test_solid_and_open_spellings_are_one_entry_and_accidents_are_none(corpus):
    with pytest.warns(cf.CompoundFinderWarning, match="spelled apart"):
        frame = cf.discover(corpus, closed=True).to_frame()
    assert frame[["compound", "structure", "frequency", "standalone", "forms"]].to_numpy().tolist() == [
        ["database", "[data base]", 8, 8, "database (3); databases (3); data base (1); data-base (1)"]
    ]
    assert cf.discover(corpus).to_frame()["frequency"].tolist() == [2]


@pytest.mark.filterwarnings("ignore")
def test_candidates_are_split(corpus):
    typed = ["Databases", "data base", "car pet", "hogwash", "qzxwvk"]
    rows = cf.rank(corpus, typed, closed=True).set_index("candidate").loc[typed]
    assert rows["structure"].str.lower().tolist()[2:] == ["[car pet]", "[hog wash]", "qzxwvk"]
    assert rows["frequency"].tolist() == [8, 8, 0, 0, 0]


def test_two_signs_show_a_compound_unless_it_may_be_derived():
    cases = {  # open uses, likeness to the modifier, and whether it is a compound
        "rain coat": (1, 0.1, True),  # spelled apart, long parts
        "cross bow": (1, 0.6, True),  # spelled apart, like a part
        "rain bow": (0, 0.1, True),  # both parts form compounds
        "rain hat": (0, np.nan, False),  # only one does
        "honey comb": (0, 0.5, True),  # long parts, like a part
        "honey dew": (0, 0.5, False),
        "mass acre": (0, 0.4, False),
        "car pet": (1, 0.1, False),
        "leader ship": (1, 0.9, False),
    }
    words = sorted({word for case in cases for word in case.split()})
    parts = Phrases.of([[words.index(word) for word in case.split()] for case in cases])
    open_uses, likeness, expected = map(np.array, zip(*cases.values(), strict=True))
    measured = pd.DataFrame({"modifier_similarity": likeness, "head_similarity": 0.0})
    assert is_shown_by_signs(parts, words, open_uses, measured).tolist() == expected.tolist()


def test_possible_splits_have_a_content_word_and_a_noun():
    parts = "black/A bird/N back/N bone/N king/N dom/N the tan/N strap/N " + "boot/N trap/N " * 2 + "boots/Ns"
    wholes = "blackbird/N backbone/N kingdom/N thetan/N bootstrap/N strap/N"
    vocabulary = tagged(" , ".join(f"{parts} {wholes}".split()) + " .").vocabulary
    found = [[vocabulary.words[word] for word in pair] for pair in possible_splits(vocabulary).parts.words.tolist()]
    assert found == [["back", "bone"], ["black", "bird"], ["boot", "strap"]]


@pytest.mark.filterwarnings("ignore")
def test_a_solid_word_has_the_compositionality_that_score_gives():
    added = {2: "honey/N , moon/N", 3: "honeymoon/N", 5: "cupcake/N , cup/N , cake/N"}
    texts = [text.replace(" .", f" and {added.get(n % 8, 'so')} .") for n, text in enumerate(topical_documents())]
    corpus = tagged(*texts)
    space = cf.embed(corpus, dimensions=8)
    scored = cf.rank(corpus, ["honeymoon"], closed=True, compositionality=True)["compositionality"].item()
    assert space.compositionality("Honeymoon") == pytest.approx(scored, abs=1e-3)
    assert space.compositionality("honeymoon") < space.compositionality("cupcake")
    assert space.compositionality("honey") is None
