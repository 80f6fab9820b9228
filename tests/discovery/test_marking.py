import pytest
import spacy
from helpers import SAMPLE, tagged
from hypothesis import given
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

import compound_finder as cf
from compound_finder.core.words import tidy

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
    assert all(text[span.start : span.end] == span.text and tidy(span.text) for span in marked.spans)


def test_spans_of_a_document_in_several_shards(small_shards, sample):
    assert list(cf.mark(cf.Corpus.from_paths([SAMPLE]))) == list(cf.mark(sample))


def test_a_saved_list_is_restored_and_marks_new_text(compounds, tmp_path):
    for name in "list.json", "list.xlsx":
        compounds.save(tmp_path / name)
        assert cf.Compounds.load(tmp_path / name).mark(TEXT) == MARKED
    restored = cf.Compounds.load(tmp_path / "list.json")
    assert_frame_equal(restored.to_frame(), compounds.to_frame())
    assert restored.settings == compounds.settings


def test_the_spacy_component_travels_with_its_pipeline(compounds, tmp_path):
    compounds.save(tmp_path / "list.json")
    nlp = spacy.blank("en")
    nlp.add_pipe("compound_finder", config={"compounds": str(tmp_path / "list.json")})
    nlp.to_disk(tmp_path / "pipeline")
    (tmp_path / "list.json").unlink()
    doc = spacy.load(tmp_path / "pipeline")(TEXT)
    spans = doc.spans["compounds"]
    assert [(span.text, span.id_) for span in spans] == [
        ("wind turbines", "wind turbine"),
        ("water treatment plant",) * 2,
    ]
