from compound_finder.core.document import Document
from compound_finder.reading.documents import _mended, by_line

DOCUMENT = Document("a", "The cafÃ© owner left.\nThe pump failed.\n", pages=((0, "page 1"), (22, "page 2")))


def test_mending_moves_the_pages():
    mended = _mended(DOCUMENT)
    assert (mended.text[:15], mended.pages) == ("The café owner ", ((0, "page 1"), (21, "page 2")))


def test_each_line_keeps_its_page():
    assert [line.pages for line in by_line([DOCUMENT])] == [((0, "page 1"),), ((0, "page 2"),)]
