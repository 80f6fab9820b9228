import pytest
from helpers import frequencies, tagged
from spacy.tokens import Doc
from spacy.vocab import Vocab

import compound_finder as cf


def test_an_option_may_reach_its_upper_bound_but_not_pass_it():
    corpus = tagged("the oil/N pump/N .")
    assert len(cf.kwic(corpus, "oil", width=1000)) == 1
    with pytest.raises(cf.CompoundFinderError, match=r"width.*from 0 to 1,000"):
        cf.kwic(corpus, "oil", width=1001)


def test_a_tagged_word_of_200_characters_is_kept_and_one_of_201_is_not():
    with pytest.warns(cf.CompoundFinderWarning, match="200 characters: 2"):
        corpus = tagged(f"the {'a' * 200}/N pump/N . the {'b' * 201}/N pump/N . " * 2)
    assert frequencies(corpus) == {f"{'a' * 200} pump": 2}


@pytest.mark.parametrize(
    ("before", "after", "expected"), [(False, False, ["oil-pump"]), (False, True, []), (True, False, [])]
)
def test_a_hyphen_joins_only_if_it_touches_both_words(before, after, expected):
    doc = Doc(Vocab(), ["oil", "-", "pump"], [before, after, False], tags=["NN", "HYPH", "NN"])
    (marked,) = cf.mark(cf.Corpus.from_docs([doc]), ["oil pump"])
    assert [span.text for span in marked.spans] == expected


def test_a_folder_as_output_is_refused_before_the_input_is_read(command, write, tmp_path):
    (tmp_path / "out.tsv").mkdir()
    assert command("extract", write("bad.jsonl", "{oops"), "-o", tmp_path / "out.tsv").failed_with("it is a folder")
