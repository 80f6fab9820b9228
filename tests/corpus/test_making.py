import pytest

import compound_finder as cf


def test_the_lines_of_texts_become_documents():
    corpus = cf.Corpus.from_texts(["One pump.\nTwo pumps."], ids=["a"], lines=True)
    assert [(each.id, each.text) for each in cf.mark(corpus, [])] == [("a:1", "One pump."), ("a:2", "Two pumps.")]


@pytest.mark.parametrize("option", [{"lines": True}, {"encoding": "latin-1"}, {"text_field": "body"}])
def test_reading_options_are_refused_for_an_index(sample_index, option):
    with pytest.raises(cf.CompoundFinderError, match="tagged already"):
        cf.Corpus.from_paths(sample_index, **option)


def test_a_broken_file_is_named_again_by_every_update(write, tmp_path):
    paths = [write("good.txt", "The oil pump failed."), write("bad.jsonl", "{oops")]
    for _ in range(2):
        with pytest.warns(cf.CompoundFinderWarning, match=r"left out .*bad\.jsonl"):
            cf.Corpus.from_paths(paths, index=tmp_path / "index")
