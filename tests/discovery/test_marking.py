import pandas as pd
import pytest
from helpers import SAMPLE, tagged
from hypothesis import given
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

import compound_finder as cf
from compound_finder.english.identity import keys_of

TEXT = "The 😀 wind turbines stood near the water treatment plant."
MARKED = "The 😀 wind_turbines stood near the water_treatment_plant."


@pytest.fixture(scope="module")
def compounds(sample):
    return cf.discover(sample)


def test_the_longest_match_wins_then_the_earlier_in_the_list():
    corpus = tagged("a/N b/N c/N d/N", filler=0)
    assert next(cf.mark(corpus, ["a b", "b c d"])).joined() == "a b_c_d"
    assert next(cf.mark(corpus, ["b c", "a b", "c d"])).joined() == "a b_c d"


def test_a_list_matches_either_number():
    assert next(cf.mark(tagged("bay/N leaves/Ns"), ["bay leaf"])).joined() == "bay_leaves"
    assert next(cf.mark(tagged("bay/N leaf/N"), ["bay leaves"])).joined() == "bay_leaf"


def test_words_that_are_no_nouns_there_are_not_marked():
    assert (
        next(cf.mark(tagged("ships/Ns sail/V . a ships/Ns sail/N"), ["ships sail"])).joined()
        == "ships sail. a ships_sail"
    )


@pytest.mark.filterwarnings("ignore:not English")
@given(
    st.lists(st.sampled_from(["The oil pump ", "ﬁre\xa0alarm ", "😀", "\r\n", "rang. ", "wind tur\xadbines", " ", "é"]))
)
def test_spans_slice_back_to_their_text(parts):
    text = "".join(parts)
    (marked,) = cf.mark(cf.Corpus.from_texts([text]), all_sequences=True)
    assert marked.text == text
    for span in marked.spans:
        assert text[span.start : span.end] == span.text
        assert keys_of(span.text)[0] == keys_of(span.compound)[0]


def test_offsets_count_code_points_of_the_original():
    text = "😀 The ﬁre\xa0alarms were old."
    (marked,) = cf.mark(cf.Corpus.from_texts([text]), ["fire alarm"])
    listed = cf.Compounds(pd.DataFrame({"compound": ["fire alarm"]}))
    assert marked.spans == listed.spans(text) == [(6, 16, "ﬁre\xa0alarms", "fire alarm")]


def test_spans_of_a_document_in_several_shards(small_shards, sample):
    assert list(cf.mark(cf.Corpus.from_paths([SAMPLE]))) == list(cf.mark(sample))


def test_a_saved_list_is_restored_and_marks_new_text(compounds, tmp_path):
    for name in "list.json", "list.xlsx":
        compounds.save(tmp_path / name)
        assert cf.Compounds.load(tmp_path / name).mark(TEXT) == MARKED
    restored = cf.Compounds.load(tmp_path / "list.json")
    assert_frame_equal(restored.to_frame(), compounds.to_frame())
    assert restored.settings == compounds.settings


@pytest.mark.parametrize(
    ("listed", "typed", "expected"),
    [
        ("wind turbine", "Wind-Turbines", True),
        ("bay leaves", "bay leaf", True),
        ("field mouse", "field mice", True),
        ("contact lens", "contact lenses", True),
        ("host CPUs", "host cpu", True),
        ("rho zymase", "rho zymases", True),
        ("tax base", "tax basis", False),
        ("ball bearing", "ball bear", False),
        ("sales tax", "sale tax", False),
        ("wind turbine", "turbine", False),
        ("wind turbine", None, False),
    ],
)
def test_a_list_has_every_spelling_of_its_entries(listed, typed, expected):
    assert (typed in cf.Compounds(pd.DataFrame({"compound": [listed]}))) == expected


def test_canonical_marks_give_one_token_for_one_compound(write, command):
    text = "The tax cuts and an amino-acid sequence. A tax cut or the Amino acid sequences."
    listed = write("list.txt", "tax cut\namino acid sequence\ntax cuts\n")
    expected = "The tax+cut and an amino+acid+sequence. A tax+cut or the amino+acid+sequence."
    assert (
        command("mark", write("a.txt", text), "--compounds", listed, "--canonical", "--delimiter", "+").out
        == expected + "\n"
    )
    assert cf.Compounds.load(listed).mark(text, canonical=True, delimiter="+") == expected
