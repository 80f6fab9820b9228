import math

import pytest
from helpers import frequencies, tagged

import compound_finder as cf


@pytest.mark.parametrize(
    ("other", "uses", "shown"),
    [
        ("oil/N pumps/Ns", 43, "oil pump"),
        ("oil/N pumps/Ns", 45, "oil pumps"),
        ("Oil/N pump/N", 1, "oil pump"),
        ("Oil/N pump/N", 2, "Oil pump"),
    ],
)
def test_the_lower_case_singular_is_shown_unless_it_is_rare(other, uses, shown):
    assert frequencies(tagged("an oil/N pump/N . " + f"the {other} . " * uses)) == {shown: uses + 1}


def test_collocate_pmi_is_divided_by_the_window():
    corpus = tagged("pump/N leaks/V . " * 2, filler=32)
    row = cf.collocates(corpus, "pump", window=4).set_index("collocate").loc["leaks"]
    assert row["pmi"] == pytest.approx(math.log2(2 * 100 / (2 * 2 * 4)))


def test_frequency_by_gives_uses_per_million_words():
    corpus = tagged("pump/N , pumps/Ns , oil/N , gas/N .", filler=32)
    rows = cf.frequency_by(corpus, "pump", "file")
    used = rows[rows["frequency"] > 0].iloc[0]
    assert rows["words"].sum() == 100
    assert used["per_million"] == pytest.approx(2e6 / used["words"])
