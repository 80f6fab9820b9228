import pytest
from helpers import doc, frequencies
from spacy.tokens import Doc
from spacy.vocab import Vocab

import compound_finder as cf


@pytest.mark.parametrize(
    ("heads", "deps", "expected"),
    [([0, 2, 0], ["ROOT", "compound", "dobj"], ["oil pumps"]), ([0, 0, 0], ["ROOT", "compound", "dobj"], [])],
)
def test_in_a_parse_a_modifier_comes_before_its_head(heads, deps, expected):
    parsed = Doc(Vocab(), ["sell", "oil", "pumps"], tags=["VB", "NN", "NNS"], heads=heads, deps=deps)
    (marked,) = cf.mark(cf.Corpus.from_docs([parsed]), all_sequences=True)
    assert [span.text for span in marked.spans] == expected


def test_the_lemmas_of_a_doc_give_its_singulars():
    lemmatised = doc("the oil/N zorbim/Ns . the oil/N zorb/N .")
    lemmatised[2].lemma_ = "zorb"
    assert frequencies(cf.Corpus.from_docs([lemmatised, doc("so it goes . " * 100)])) == {"oil zorb": 2}


def test_a_sentence_ends_after_a_closing_quote_and_bracket():
    corpus = cf.Corpus.from_texts(['(He said "stop.") The oil pump failed.'])
    assert cf.rank(corpus, ["oil pump"])["example"].tolist() == ["The oil pump failed."]
