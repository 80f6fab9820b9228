import pytest
from helpers import frequencies, tagged, topical_documents

import compound_finder as cf
from compound_finder.ranking import closed

pytestmark = pytest.mark.filterwarnings("ignore:.*(rough|spelled apart)")


@pytest.mark.parametrize(("solid_uses", "expected"), [(199, {"database": 200}), (201, {})])
def test_one_open_spelling_in_200_uses_shows_a_compound(solid_uses, expected):
    corpus = tagged("data/N base/N . " + "database/N . " * solid_uses + "data/N . base/N . " * 20)
    assert frequencies(corpus, closed=True) == expected


def test_in_a_large_corpus_likeness_to_both_parts_shows_a_compound(monkeypatch, tmp_path):
    # Both words are spelled apart once in 501 uses, but only "railway" shares a topic with its parts.
    added = {2: "rail/N , way/N , railway/N", 3: "carpet/N", 4: "car/N", 5: "pet/N"}
    texts = [text.replace(" .", f" and {added.get(n % 8, 'so')} .") for n, text in enumerate(topical_documents())]
    corpus = tagged(*texts, "rail/N way/N . car/N pet/N .", index=tmp_path / "index")
    cf.embed(corpus, dimensions=8)
    without_meaning = frequencies(corpus, closed=True)
    assert not {"railway", "carpet"} & set(without_meaning)
    monkeypatch.setattr(closed, "RELIABLE_WORDS", corpus.word_count)
    assert frequencies(corpus, closed=True) == without_meaning | {"railway": 501}
