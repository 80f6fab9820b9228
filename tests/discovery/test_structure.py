import pytest
from helpers import tagged

import compound_finder as cf


@pytest.mark.parametrize(
    ("also_seen", "expected"),
    [
        pytest.param("", "[[town bus] stop]", id="no evidence"),
        # With 5.6 bits of PMI, one use gives a mean evidence of 1.36 and two give 1.8, against a margin of 1.5.
        pytest.param("bus/N stop/N . ", "[[town bus] stop]", id="within the margin"),
        pytest.param("bus/N stop/N . " * 2, "[town [bus stop]]", id="past the margin"),
        pytest.param("bus/N stop/N . town/N stop/N . ", "[town [bus stop]]", id="first word seen with the head"),
        pytest.param("bus/N stop/N . " * 2 + "town/N bus/N .", "[[town bus] stop]", id="evidence on both sides"),
    ],
)
def test_three_words_branch_left_unless_the_evidence_is_clear(also_seen, expected):
    corpus = tagged("town/N bus/N stop/N . " + "stop/N . " * 30 + also_seen)
    assert cf.rank(corpus, ["town bus stop"])["structure"].tolist() == [expected]


def test_a_hyphenated_word_is_never_split():
    corpus = tagged("town/N - bus/N stop/N . " + "bus/N stop/N . " * 20)
    assert cf.rank(corpus, ["town-bus stop"])["structure"].tolist() == ["[[town bus] stop]"]
