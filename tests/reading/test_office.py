import io
import zipfile

import docx
import pptx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from helpers import texts_of

import compound_finder as cf
from compound_finder.reading.powerpoint import read_powerpoint
from compound_finder.reading.request import OpenFile, ReadOptions


def saved(document, *, strict=False):
    data, result = io.BytesIO(), io.BytesIO()
    document.save(data)
    with zipfile.ZipFile(data) as source, zipfile.ZipFile(result, "w") as target:
        for name in source.namelist():
            part = source.read(name)
            for family in [b"wordprocessingml", b"presentationml", b"drawingml", b"officeDocument"] * strict:
                part = part.replace(b"schemas.openxmlformats.org/%s/2006" % family, b"purl.oclc.org/ooxml/" + family)
            target.writestr(name, part)
    return result.getvalue()


@pytest.mark.parametrize("strict", [False, True])
def test_only_styles_of_code_and_contents_are_left_out(write, strict):
    document = docx.Document()
    for name in "Code of Conduct", "Postcode", "Source Code", "HTML Preformatted", "toc 1":
        document.add_paragraph(name, document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH))
    paragraph = document.add_paragraph("Set ")
    paragraph.add_run("user id", document.styles.add_style("Verbatim Char", WD_STYLE_TYPE.CHARACTER))
    assert texts_of(write("a.docx", saved(document, strict=strict))) == ["Code of Conduct\n\nPostcode\n\nSet …"]


def test_hidden_text_follows_the_styles(write):
    document = docx.Document()
    secret = document.styles.add_style("Secret", WD_STYLE_TYPE.PARAGRAPH)
    aside = document.styles.add_style("Aside", WD_STYLE_TYPE.CHARACTER)
    heir = document.styles.add_style("Heir", WD_STYLE_TYPE.PARAGRAPH)
    secret.font.hidden, aside.font.hidden, heir.base_style = True, True, secret
    document.add_paragraph("one").add_run(" direct").font.hidden = True
    document.add_paragraph("two").add_run(" styled", aside)
    document.add_paragraph("inherited ", heir).add_run("three").font.hidden = False
    document.add_paragraph("toggled ", secret).add_run("four", aside)
    assert texts_of(write("a.docx", saved(document)))[0].split() == ["one", "two", "three", "four"]


@pytest.mark.parametrize(
    ("before", "raised", "after", "expected"),
    [
        ("filter", "2", " is", "filter is"),
        ("filter", "3,5–7", ".", "filter."),
        ("filter", "a ", "is", "filter is"),
        ("Pumpex", "TM", " seal", "Pumpex seal"),
        ("5 cm", "2", " pad", "5 cm² pad"),
        ("the ", "14", "C date", "the ¹⁴C date"),
        ("22", "nd", " day", "22nd day"),
        ("Ca", "2+", " ion", "Ca2+ ion"),
    ],
)
def test_raised_text(write, before, raised, after, expected):
    document = docx.Document()
    paragraph = document.add_paragraph(before)
    paragraph.add_run(raised).font.superscript = True
    paragraph.add_run(after)
    assert texts_of(write("a.docx", saved(document))) == [expected]


@pytest.mark.parametrize("strict", [False, True])
def test_slides_come_in_the_order_of_the_show_with_their_notes(strict):
    show = pptx.Presentation()
    last, _, first = (show.slides.add_slide(show.slide_layouts[1]) for _ in range(3))
    show.slides._sldIdLst[:] = show.slides._sldIdLst[::-1]
    first.shapes.title.text = "Pumps"
    mark = first.shapes.title.text_frame.paragraphs[0].add_run()
    mark.text = "1"
    mark.font._element.set("baseline", "30%" if strict else "30000")
    first.placeholders[1].text = "Footer"
    first.placeholders[1].element.ph.set("type", "ftr")
    first.notes_slide.notes_text_frame.text = "Say why."
    last.shapes.add_group_shape().shapes.add_textbox(0, 0, 9, 9).text = "Seals"
    table = last.shapes.add_table(1, 2, 0, 0, 90, 90).table
    table.cell(0, 0).text, table.cell(0, 1).text = "bolt", "nut"
    last.shapes.title.text = "Hidden"
    last.shapes.title.element.nvSpPr.cNvPr.set("hidden", "1")
    (document,) = read_powerpoint(OpenFile(io.BytesIO(saved(show, strict=strict)), "a.pptx", ReadOptions()))
    assert document.text.split("\n\n") == ["Pumps", "Say why.", "Seals", "bolt", "nut"]
    assert document.pages == ((0, "slide 1"), (document.text.index("Seals"), "slide 3"))


def test_a_file_of_the_other_program_is_named(write):
    with pytest.raises(cf.CompoundFinderError, match=r"a\.docx: is not a Word document"):
        texts_of(write("a.docx", saved(pptx.Presentation())))
