import numpy as np
import pandas as pd
import pytest
from helpers import tagged

import compound_finder as cf
from compound_finder.discovery.phrases import Phrases
from compound_finder.semantics.closed import is_shown_by_meaning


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


def test_likeness_to_a_part_counts_only_in_a_family_that_is_spelled_apart():
    rail, tram, way, road, leader, ship, leg = range(7)
    parts = Phrases.of([[rail, way], [tram, way], [rail, road], [leader, ship], [leg, way], [leg, road]])
    measured = pd.DataFrame(
        {"modifier_similarity": [0.9, 0.9, 0.8, 0.9, 0.2, 0.5], "head_similarity": [0.2, 0.5, 0.7, 0.2, 0.3, 0.5]}
    )
    shown = is_shown_by_meaning(parts, np.array([0, 1, 5, 0, 0, 1]), measured)
    assert shown.tolist() == [True, True, True, False, False, True]
