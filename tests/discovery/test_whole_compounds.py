"""Every use counts, and no row is a stump of something longer."""

import pytest
from helpers import FILLER, frequencies, tagged

import compound_finder as cf


def corpus_of(*counted):
    return tagged(" ".join(f"the {phrase} . " * times for phrase, times in counted))


def test_a_use_counts_however_it_was_tagged():
    corpus = corpus_of(("comic/N book/N", 2), ("comic/A book/N", 3), ("Comic/P - book/V", 1))
    assert frequencies(corpus) == {"comic book": 6}


def test_words_that_are_mostly_a_clause_are_no_compound():
    assert frequencies(corpus_of(("water/N flows/Ns", 2), ("water/N flows/V", 12))) == {"water flows": 14}
    assert frequencies(corpus_of(("water/N flows/Ns", 2), ("water/N flows/V", 13))) == {}


@pytest.mark.parametrize("pattern", ["nouns", "names", "terms"])
def test_a_candidate_is_counted_under_any_pattern(pattern):
    corpus = corpus_of(
        ("high/A school/N", 3), ("angle/N of attack/N", 2), ("e/N - mail/N", 2), ("e/N - mail/N list/N", 1)
    )
    typed = ["high school", "angle of attack", "e-mail"]
    rows = cf.rank(corpus, typed, pattern=pattern).set_index("candidate").loc[typed]
    assert rows["frequency"].tolist() == [3, 2, 3]
    assert rows["standalone"].tolist() == [3, 2, 2]
    assert rows["pmi"].notna().all()


@pytest.mark.parametrize(
    ("counted", "expected"),
    [
        pytest.param(
            [("civil/A war/N hero/N", 3), ("war/N hero/N", 1)], {"war hero": 4}, id="a compound in its own right"
        ),
        pytest.param(
            [("higher/A education/N quango/N", 3)], {"higher education quango": 3}, id="unit in general English"
        ),
        pytest.param(
            [("flim/N zorb/N rate/N", 3), ("flim/V zorb/N rate/N", 6), ("flim/N zorb/N", 3)],
            {"flim zorb": 12, "flim zorb rate": 9},
            id="first word often mistagged",
        ),
        pytest.param([("green/A zorb/N meter/N", 3)], {"zorb meter": 3}, id="passing adjective"),
        pytest.param(
            [("green/A zorb/N meter/N", 3), ("green/A zorb/N", 2)], {"green zorb meter": 3}, id="unit in the corpus"
        ),
        pytest.param(
            [("hip/N hop/N zorb/N", 2), ("trip/N hop/N zorb/N", 2)],
            {"hip hop zorb": 2, "trip hop zorb": 2},
            id="inside two longer ones",
        ),
        pytest.param(
            [("flim/N zorb/N rate/N", 30), ("flim/N zorb/N", 30), ("zorb/N rate/N", 2), ("rate/N", 50)],
            {"flim zorb": 60, "flim zorb rate": 30},
            id="nearly all uses",
        ),
    ],
)
def test_stumps(counted, expected):
    assert frequencies(corpus_of(*counted)) == expected


def test_a_hyphenated_modifier_may_end_in_a_particle():
    corpus = corpus_of(("plug/N - in board/N", 2), ("read/V - only file/N", 2), ("plug/N - in", 2))
    assert frequencies(corpus, pattern="terms") == {"plug-in board": 2, "read-only file": 2}


def test_a_lone_small_letter_is_no_head():
    corpus = corpus_of(("slope/N m/N", 2), ("vitamin/N c/N", 2), ("zorb/N B/N", 2))
    assert set(frequencies(corpus)) == {"vitamin c", "zorb B"}


def test_a_unit_is_known_from_general_english():
    assert frequencies(corpus_of(("10/# gallon/N tanks/Ns", 2), ("10/# water/N tanks/Ns", 2))) == {"water tanks": 2}


def test_a_term_with_a_preposition_or_possessive_is_marked():
    corpus = cf.Corpus.from_texts(["The angle of attack obeys Ohm's law.", FILLER])
    assert next(cf.mark(corpus, ["angle of attack", "Ohm's law"])).joined() == "The angle_of_attack obeys Ohm's_law."
