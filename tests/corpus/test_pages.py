import numpy as np
import pptx

import compound_finder as cf
from compound_finder.core.document import Document
from compound_finder.corpus import pieces
from compound_finder.corpus.shard import name_for


def pages_of_words(corpus):
    def listed(view):
        words = [view.text[start:end] for start, end in zip(*view.spans, strict=True)]
        return zip(words, view.pages_at(np.arange(len(words))), strict=True)

    return {pair for pairs in corpus.map(listed, "Reading") for pair in pairs if pair[0] != "."}


def test_pages_survive_cutting_repacking_and_renaming(tmp_path, write, small_shards):
    show = pptx.Presentation()
    for word in "pump", "valve", "seal":
        show.slides.add_slide(show.slide_layouts[0]).shapes.title.text = f"{word} . " * 170
    gone, _ = write("in/a.txt", "bolt"), write("in/z.txt", "nut")
    show.save(tmp_path / "in/b.pptx")
    expected = {("pump", "slide 1"), ("valve", "slide 2"), ("seal", "slide 3"), ("nut", None)}

    def indexed():
        return cf.Corpus.from_paths([tmp_path / "in"], index=tmp_path / "index")

    assert pages_of_words(indexed()) == expected | {("bolt", None)}
    gone.unlink()
    (tmp_path / "in/b.pptx").rename(tmp_path / "in/c.pptx")
    assert pages_of_words(indexed()) == expected
    assert indexed().document_count == 2


def test_pages_of_a_document_that_comes_in_parts():
    parts = [
        Document("a", "one ", pages=((0, "page 1"),)),
        Document("a", "two", continues=True, pages=((0, "page 2"),)),
    ]
    assert [piece.pages for piece in pieces.pieces_of(parts)] == [((0, "page 1"), (4, "page 2"))]


def test_text_without_pages_has_none(sample):
    assert {page for _, page in pages_of_words(sample)} == {None}


def test_pages_change_the_name_of_a_shard_only_where_there_are_some():
    assert name_for([Document("a", "text")], "tagger") == "7d86cb42fcecd9789606145a"
    assert name_for([Document("a", "text", pages=((0, "page 1"),))], "tagger") != "7d86cb42fcecd9789606145a"
