import pytest
from helpers import frequencies, tagged

import compound_finder as cf


def corpus_of(*counted):
    return tagged(" ".join(f"the {phrase} . " * times for phrase, times in counted))


@pytest.mark.parametrize(
    ("counted", "expected"),
    [
        pytest.param(
            [("gimbal/N", 1), ("gimbals/Ns", 2), ("GPU/P", 2), ("Oslo/P", 3)], {"gimbal": 3, "GPU": 2}, id="words"
        ),
        pytest.param([("burden/N of proof/N", 1), ("burdens/Ns of proof/N", 2)], {"burden of proof": 3}, id="plural"),
        pytest.param(
            [("table/N of contents/Ns", 2), ("content/N", 1)], {"table of contents": 2, "content": 3}, id="plural after"
        ),
        pytest.param([("Council/P of Europe/P", 2)], {"Council of Europe": 2}, id="name"),
        pytest.param([("Hooke/P 's law/N", 2)], {"Hooke 's law": 2}, id="possessive"),
        pytest.param([("rate/N of heat/N flow/N", 2)], {"rate of heat flow": 2, "heat flow": 2}, id="compound inside"),
        pytest.param([("number/N of zorbs/Ns", 3)], {"number": 3, "zorbs": 3}, id="only counts"),
        pytest.param([("top/N of the zorb/N", 3)], {"top": 3, "zorb": 3}, id="article"),
        pytest.param([("so zorbctl/N", 3), ("so ZorbReply/N , so ZorbReplies/Ns", 2)], {}, id="identifiers"),
        pytest.param([("pitch/N motor/N", 3)], {"pitch motor": 3}, id="only inside one term"),
        pytest.param([("pitch/N motor/N", 3), ("motor/N", 1)], {"pitch motor": 3, "motor": 4}, id="also alone"),
    ],
)
def test_shapes(counted, expected):
    assert frequencies(corpus_of(*counted), pattern="glossary") == expected


def test_words_that_meet_by_chance_are_no_term():
    corpus = corpus_of(("zorb/N of flim/N", 2), ("zorb/N", 300), ("rate/N of flim/N", 100))
    assert set(frequencies(corpus, pattern="glossary")) == {"zorb", "rate of flim"}


def test_a_single_word_has_termhood_but_no_association(sample):
    rows = cf.discover(sample, pattern="glossary").to_frame().set_index("compound")
    assert rows.loc["pump", ["score", "pmi", "npmi", "llr", "log_dice", "modifier"]].isna().all()
    assert rows["termhood"].notna().all()
    assert set(cf.discover(sample, pattern="terms")) < set(rows.index)


def test_either_number_is_the_same_term():
    corpus = corpus_of(("burden/N of proof/N", 2), ("burdens/Ns of proof/N", 1))
    assert cf.rank(corpus, ["Burdens of proof", "burden of proof"])["frequency"].tolist() == [3, 3]
    listed = cf.discover(corpus, pattern="glossary")
    assert "burdens of proof" in listed
    assert listed.mark("The burdens of proof differ.", canonical=True) == "The burden_of_proof differ."


def test_a_short_form_is_no_second_row():
    corpus = corpus_of(("heat/N recovery/N unit/N ( HRU/P )", 2), ("HRU/P", 5), ("GPU/P", 2))
    rows = cf.discover(corpus, pattern="glossary").to_frame().set_index("compound")
    assert rows["abbreviation"].to_dict() == {"heat recovery unit": "HRU", "GPU": None}
