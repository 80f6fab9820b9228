import pytest
from helpers import frequencies, tagged

from compound_finder.english.detection import looks_foreign
from compound_finder.english.hyphenation import rejoin_broken_words


@pytest.mark.parametrize(
    ("singular", "plural"), [("battery", "batteries"), ("knife", "knives"), ("index", "indices"), ("box", "boxes")]
)
def test_endings_give_the_singular_of_a_word_that_no_dictionary_has(singular, plural):
    corpus = tagged(f"test/N zor{singular}/N . test/N zor{plural}/Ns . test/N zor{plural}/Ns .")
    assert frequencies(corpus) == {f"test zor{singular}": 3}


def test_a_time_word_joins_neither_neighbour():
    assert frequencies(tagged("house/N today/N . Yesterday/N prices/Ns . " * 3)) == {}


@pytest.mark.parametrize(
    ("broken", "expected"),
    [
        ("tur-\nbine", "turbine"),
        ("air-\nport", "airport"),
        ("rotor-\nblade", "rotor-blade"),
        ("rotor\xad\nblade", "rotorblade"),
        ("pre-\nand post-war", "pre-\nand post-war"),
    ],
)
def test_a_hyphen_at_the_end_of_a_line_goes_only_if_it_breaks_a_word(broken, expected):
    assert rejoin_broken_words(broken) == expected


def test_language_is_judged_from_the_middle_of_a_text():
    english, german = "The pump and the valve were old. ", "Zwischen diesen Häusern wachsen schöne Bäume. "
    assert looks_foreign(english + german * 60)
    assert not looks_foreign(german * 30 + english * 90)
