import pytest
from helpers import tagged

import compound_finder as cf


@pytest.mark.parametrize(
    ("also_seen", "expected"),
    [
        pytest.param("", "[[town zorb] stop]", id="no evidence"),
        # With 5.6 bits of PMI, one use gives a mean evidence of 1.36 and two give 1.8, against a margin of 1.5.
        pytest.param("zorb/N stop/N . ", "[[town zorb] stop]", id="within the margin"),
        pytest.param("zorb/N stop/N . " * 2, "[town [zorb stop]]", id="past the margin"),
        pytest.param("zorb/N stop/N . town/N stop/N . ", "[town [zorb stop]]", id="first word seen with the head"),
        pytest.param("zorb/N stop/N . " * 2 + "town/N zorb/N .", "[[town zorb] stop]", id="evidence on both sides"),
    ],
)
def test_three_words_branch_left_unless_the_evidence_is_clear(also_seen, expected):
    corpus = tagged("town/N zorb/N stop/N . " + "stop/N . " * 30 + also_seen)
    assert cf.rank(corpus, ["town zorb stop"])["structure"].tolist() == [expected]


def test_a_hyphenated_word_is_never_split():
    corpus = tagged("town/N - zorb/N stop/N . " + "zorb/N stop/N . " * 20)
    assert cf.rank(corpus, ["town-zorb stop"])["structure"].tolist() == ["[[town zorb] stop]"]


def test_general_english_brackets_what_a_small_corpus_cannot():
    typed = ["office credit card", "credit card office"]
    rows = cf.rank(tagged("so"), typed).set_index("candidate")
    assert rows.loc[typed, "structure"].tolist() == ["[office [credit card]]", "[[credit card] office]"]
