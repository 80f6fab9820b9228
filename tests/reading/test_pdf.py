import io

import pytest
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from compound_finder.reading.pdf import join_pages, read_pages

ROMAN, COURIER = "Times-Roman", "Courier"
PROSE = "They said that the pump had stopped in the night, and nobody knew why."


def pdf(*pages, turned=False):
    """A page is lines, from the top. A line is text, gaps in ems, and tuples of text, font, size and rise."""
    data = io.BytesIO()
    canvas = Canvas(data)
    for lines in pages:
        if turned:
            canvas.transform(0, 1, -1, 0, 800, 0)
        for number, line in enumerate(lines):
            x = 72
            for part in [line] if isinstance(line, str) else line:
                if isinstance(part, float):
                    x += 10 * part
                elif part:
                    text, font, size, rise = (part, ROMAN, 10, 0) if isinstance(part, str) else part
                    canvas.setFont(font, size)
                    canvas.drawString(x, 700 - 12 * number + rise, text)
                    x += stringWidth(text, font, size)
        canvas.showPage()
    canvas.save()
    return data.getvalue()


def read(*pages, **options):
    return join_pages("a.pdf", read_pages(pdf(*pages, **options)))


def paragraphs(*pages, **options):
    return [" ".join(each.split()) for each in read(*pages, **options).text.split("\n\n")]


def raised(text):
    return text, ROMAN, 7, 3.6


def code(text):
    return text, COURIER, 10, 0


@pytest.mark.parametrize("turned", [False, True])
def test_a_wide_space_after_a_full_stop_is_no_gap_between_cells(turned):
    lines = [["We came early.", 1.1, "We checked the wind"], "turbine at once.", "", ["oil pump", 1.0, "gear box"]]
    expected = ["We came early. We checked the wind turbine at once.", "oil pump", "gear box"]
    assert paragraphs([PROSE, *lines], turned=turned) == [f"{PROSE} {expected[0]}", *expected[1:]]


def test_the_text_of_a_numbered_item_runs_on():
    assert paragraphs([["1)", 2.0, "Next check the oil"], [2.8, "pump for leaks."]]) == [
        "1)",
        "Next check the oil pump for leaks.",
    ]


def test_raised_marks_go_but_powers_and_ordinals_stay():
    line = ["The sand filter", raised("12"), " of 3 m", raised("2"), " broke.", raised("a"), " The 2", raised("nd")]
    assert paragraphs([[*line, " held."]]) == ["The sand filter of 3 m² broke. The 2nd held."]


@pytest.mark.parametrize(
    ("above", "below", "expected"),
    [
        ("A subcircuit is a sub-", "circuit.", "A subcircuit is a subcircuit."),
        ("A re-cover is a re-", "cover.", "A re-cover is a re-cover."),
        ("NO DAM-", "AGES.", "NO DAMAGES."),
        ("The Navier-", "Stokes law.", "The Navier-Stokes law."),
    ],
)
def test_broken_words(above, below, expected):
    assert paragraphs([above, below]) == [expected]


def test_a_full_line_runs_on_into_a_capital():
    above = "They said that the pump had stopped in the night, and blamed the new"
    assert f"{above} SPICE model." in read([PROSE, above, "SPICE model."]).text


def test_a_sentence_runs_over_a_page_break_and_its_footnote():
    note = [("See the log.", ROMAN, 8, 0)]
    pages = [PROSE, "Then they looked at the wind", "", note], ["turbine once more."]
    document = read(*pages)
    assert document.text == f"{PROSE}\nThen they looked at the wind\nturbine once more.\n\nSee the log.\n"
    assert [(document.text[at : at + 4], page) for at, page in document.pages] == [
        ("They", "page 1"),
        ("turb", "page 2"),
        ("See ", "page 1"),
    ]
    data = pdf(*pages)
    assert join_pages("a.pdf", read_pages(data, slice(1)) + read_pages(data, slice(1, 9))) == document


def test_headers_that_change_are_known_by_the_page_number():
    pages = [[[title, 20.0, str(n)], "", "", PROSE] for n, title in enumerate(["Pumps", "Valves", "Seals"], 7)]
    assert read(*pages).text.split() == PROSE.split() * 3


def test_contents_go_but_a_price_list_stays():
    def listed(*numbers):
        return [f"{name} . . . . . . . {n}" for name, n in zip(["Pumps", "Valves", "Seals"], numbers, strict=True)]

    assert paragraphs(listed(2, 2, 5), [PROSE]) == [PROSE]
    assert "Valves" in read(listed(40, 12, 5), [PROSE]).text


def test_code_goes_but_a_typewritten_document_stays():
    lines = [PROSE, ["Set the ", code("limit"), " value."], [code("while window list do")], PROSE]
    assert paragraphs(lines) == [f"{PROSE} Set the … value.", PROSE]
    assert paragraphs([[code("The oil line will fail now.")]]) == ["The oil line will fail now."]
    letter = [[code("The oil line will fail within a week or two, we think.")]] * 2
    assert read([PROSE] * 4 + letter).text.count("oil line") == 2


def test_a_row_of_single_words_is_no_justified_line():
    assert paragraphs([["name", 4.0, "in", 1.5, "real"]]) == ["name", "in", "real"]
    assert paragraphs([["Name", 1.0, "Direction", 1.0, "Type"]]) == ["Name", "Direction", "Type"]
    assert paragraphs([["the", 1.5, "wind", 1.5, "turbine"]]) == ["the wind turbine"]


@pytest.mark.parametrize(("fi", "fl"), [(0x0C, 0x0D), (0x1C, 0x1D)])
def test_ligatures_of_a_bitmap_font_from_tex(fi, fl):
    shown = b"air %clter and air%cow" % (fi, fl)
    content = b"BT /F 10 Tf 72 700 Td <%s> Tj ET" % shown.hex().encode()
    glyph = b"500 0 0 0 450 700 d1 0 0 450 700 re f"
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources<</Font<</F 4 0 R>>>>/Contents 5 0 R>>",
        b"<</Type/Font/Subtype/Type3/FontBBox[0 0 450 700]/FontMatrix[.001 0 0 .001 0 0]/FirstChar 0/LastChar 127"
        b"/Widths[%s]/Encoding<</Differences[0%s]>>/CharProcs<</g 6 0 R>>>>" % (b"500 " * 128, b"/g" * 128),
        *(b"<</Length %d>>stream\n%s\nendstream" % (len(stream), stream) for stream in (content, glyph)),
    ]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % each for each in enumerate(objects, 1))
    pages = read_pages(b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>")
    assert join_pages("a.pdf", pages).text == "air filter and airflow\n"
