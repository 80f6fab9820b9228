import bz2
import gzip
import io
import json
import lzma
import zipfile

import docx
import openpyxl
import pandas as pd
import pytest
import zstandard
from helpers import frequencies, texts_of
from reportlab.pdfgen.canvas import Canvas

import compound_finder as cf
from compound_finder.corpus import spreading

TEXTS = ["The oil pump failed again last night.", "We replaced the café’s oil pump today."]
JSON_LINES = "".join(json.dumps({"id": n, "text": text}) + "\n" for n, text in enumerate(TEXTS)).encode()


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return buffer.getvalue()


PACKERS = {"gz": gzip.compress, "bz2": bz2.compress, "xz": lzma.compress, "zst": zstandard.compress}


@pytest.mark.parametrize("suffix", PACKERS)
def test_compressed_files_in_several_frames(write, suffix):
    data = PACKERS[suffix](JSON_LINES[:30]) + PACKERS[suffix](JSON_LINES[30:])
    assert texts_of(write(f"a.JSONL.{suffix}", data)) == TEXTS


@pytest.mark.parametrize("suffix", [*PACKERS, "zip"])
def test_a_truncated_archive_is_named(write, suffix):
    data = PACKERS[suffix](JSON_LINES) if suffix in PACKERS else zipped({"a.jsonl": JSON_LINES})
    with pytest.raises(cf.CompoundFinderError, match=rf"a\.jsonl\.{suffix}: cut short"):
        texts_of(write(f"a.jsonl.{suffix}", data[:-12]))


def test_a_zip_is_read_like_a_folder(write):
    members = {
        "a.txt": TEXTS[0],
        "b.zip": zipped({"c.txt": TEXTS[1]}),
        "__MACOSX/._a.txt": "x",
        "p.png": "x",
        "z.jsonl": "{",
    }
    with pytest.warns(cf.CompoundFinderWarning, match=r"docs\.zip/z\.jsonl: line 1"):
        assert texts_of(write("docs.zip", zipped(members))) == TEXTS


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", json.dumps([{"Text": text} for text in TEXTS], indent=2)),
        ("a.json", json.dumps(TEXTS)),
        ("a.json", json.dumps({"articles": [{"n": 1, "body": text} for text in TEXTS]})),
        ("a.json", JSON_LINES),
        ("a.jsonl", json.dumps([{"text": text} for text in TEXTS], indent=2)),
        ("a.jsonl", b"\xef\xbb\xbf" + JSON_LINES.replace(b"\n", b"\r\n\r\n")),
        ("a.csv", "id,body\n" + "".join(f"7,{text}\n" for text in TEXTS)),
        ("a.csv", "Repairs\n\nid;Text\n" + "".join(f'7;"{text}"\n;\n' for text in TEXTS)),
        ("a.csv", "".join(f"7,{text}\n" for text in TEXTS)),
        ("a.tsv", "id\tbody\n" + "".join(f"7\t{text}\n" for text in TEXTS)),
    ],
)
def test_records(write, name, content):
    assert texts_of(write(name, content)) == TEXTS


def test_a_quote_in_unquoted_tsv_is_text(write):
    rows = ['"Oil pumps fail, he said.', '"So" they do, and often too.']
    assert texts_of(write("a.tsv", "id\ttext\n" + "".join(f"1\t{row}\n" for row in rows))) == rows


def test_excel_and_parquet(tmp_path):
    pd.DataFrame({"year": [1, 2], "body": TEXTS}).to_parquet(tmp_path / "a.parquet")
    book = openpyxl.Workbook()
    for row in [["Repairs"], [], ["year", "body"], [1, TEXTS[0]], [], [2, TEXTS[1]]]:
        book.active.append(row)
    book.create_sheet("totals").append(["sum", "year"])
    book.save(tmp_path / "a.xlsx")
    assert texts_of(tmp_path / "a.parquet") == texts_of(tmp_path / "a.xlsx") == TEXTS


def test_two_prose_columns_need_a_choice(write):
    path = write("a.csv", f"id,question,answer\n1,{TEXTS[0]},{TEXTS[1]}\n")
    with pytest.raises(cf.CompoundFinderError, match="`text_field` from id, question, answer"):
        texts_of(path)
    assert texts_of(path, text_field="Answer") == TEXTS[1:]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "a.html",
            "<style>p {font: bold}</style><script>var oil = 1</script><h1>Pump</h1>"
            "<p>The <b>oil</b>\n pu<!-- x -->mp &amp; "
            "<code>user id</code> seal.</p><pre>raw code</pre>"
            "<table><tr><td>bolt<td>nut</table><ul><li>one<li>two</ul>",
        ),
        (
            "a.md",
            "---\ntitle: front matter\n---\n# Pump\nThe **oil**\n[pump](http://a.example/b) & `user id` seal.\n\n"
            "```\nraw code\n```\n\n|bolt|nut|\n|-|-|\n\n- one\n- two\n",
        ),
        (
            "a.xml",
            '<?xml version="1.0" encoding="UTF-8"?><doc><title>Pump</title>'
            "<p>The <i>oil</i>\n pump &amp; <code>user id</code> "
            "seal.</p><codeblock>raw code</codeblock>"
            "<row><a>bolt</a><a>nut</a></row><ul><li>one</li><li>two</li></ul></doc>",
        ),
    ],
)
def test_markup_gives_blocks_of_prose(write, name, content):
    assert texts_of(write(name, content))[0].split("\n\n") == [
        "Pump",
        "The oil pump & … seal.",
        "bolt",
        "nut",
        "one",
        "two",
    ]


def test_xml_entities_do_not_read_other_files(write):
    secret = write("secret.txt", "hidden words")
    path = write("a.xml", f'<!DOCTYPE d [<!ENTITY e SYSTEM "{secret.as_uri()}">]><d>Before &e; after</d>')
    assert texts_of(path) == ["Before … after"]


def test_word_has_body_and_cells_but_no_page_header(tmp_path):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Service manual"
    document.add_heading("Pump")
    document.add_paragraph("The oil ").add_run("pump failed.").bold = True
    cells = document.add_table(1, 2).rows[0].cells
    cells[0].text, cells[1].text = "bolt", "nut"
    document.save(tmp_path / "a.docx")
    assert texts_of(tmp_path / "a.docx") == ["Pump\n\nThe oil pump failed.\n\nbolt\n\nnut"]


def test_pdf_loses_its_running_header_and_rejoins_words(tmp_path):
    canvas = Canvas(str(tmp_path / "a.pdf"))
    for page in range(4):
        canvas.drawString(72, 800, f"Service manual, page {page + 1}")
        lines = ["They said that the new wind tur-", "bine had stopped, and that the oil", "pump was to blame."]
        for number, line in enumerate(lines):
            canvas.drawString(72, 700 - 14 * number, line)
        canvas.drawString(72, 600, "steel")
        canvas.drawString(200, 600, "bolt")
        canvas.drawString(72, 500, "That was all.")
        canvas.drawString(72, 40, "Company secret")
        canvas.showPage()
    canvas.save()
    assert frequencies(cf.Corpus.from_paths([tmp_path / "a.pdf"])) == {"wind turbine": 4, "oil pump": 4}


def test_pdf_without_text_needs_ocr(tmp_path):
    canvas = Canvas(str(tmp_path / "scan.pdf"))
    canvas.rect(10, 10, 100, 100)
    canvas.save()
    with pytest.raises(cf.CompoundFinderError, match=r"scan\.pdf.*OCR"):
        texts_of(tmp_path / "scan.pdf")


def test_conllu_keeps_its_own_tags_parse_and_lemmas(write, monkeypatch):
    def sentence(*words):
        return (
            "".join(
                f"{n}\t{form}\t{lemma}\t{pos}\t_\t{feats}\t{head}\t{relation}\t_\t_\n"
                for n, (form, lemma, pos, feats, head, relation) in enumerate(map(str.split, words), 1)
            )
            + "\n"
        )

    text = (
        sentence(
            "quickly _ NOUN _ 2 compound",
            "kine cow NOUN Number=Plur 0 root",
            "dog _ NOUN _ 2 iobj",
            "food _ NOUN _ 2 obj",
        )
        * 2
        + "# newdoc id = second\n"
        + sentence("quickly _ NOUN _ 2 compound", "cow cow NOUN _ 0 root", *["so _ ADV _ 2 advmod"] * 20)
    )
    monkeypatch.setattr(spreading, "tag_text", None)
    corpus = cf.Corpus.from_paths([write("a.conllu", text)])
    assert frequencies(corpus) == {"quickly cow": 3}
    assert corpus.document_count == 2
