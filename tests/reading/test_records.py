"""No row, sheet or record is lost in silence."""

import json
import zipfile

import pandas as pd
import pytest
import xlsxwriter
from helpers import texts_of

import compound_finder as cf
from compound_finder.files.lists import read_list

TEXTS = ["The oil pump failed again last night.", "We cleaned the sand filter this morning.", "The fan belt broke."]
A, B, C = TEXTS
RECORDS = [{"text": text} for text in TEXTS]


def workbook(path, **sheets):
    with xlsxwriter.Workbook(path) as book:
        for title, rows in sheets.items():
            sheet = book.add_worksheet(title)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return path


@pytest.mark.parametrize(
    ("name", "content", "field"),
    [
        ("a.csv", f"id,kind,body\n1,html,{A}\n2,text,{B}\n3,html,{C}\n", "body"),
        ("a.csv", f",kind,body\n0,text,{A}\n1,text,{B}\n2,html,{C}\n", "body"),
        ("a.csv", f"kind,body\n\ntext,{A}\n\nhtml,{B}\n\nhtml,{C}\n", "body"),
        ("a.csv", f"text,{A}\nhtml,{B}\nhtml,{C}\n", "column 2"),
        ("a.csv", f"1;{A}\n2;{B}\n3;{C}\n", "column 2"),
        ("a.csv", f"Exported,May\nname,text\nx,{A}\ny,{B}\nz,{C}\n", "text"),
        ("a.csv", f"Repairs\ntext\n{A}\n{B}\n{C}\n", "text"),
        ("a.csv", f"who,What went wrong with it?\nx,{A}\ny,{B}\nz,{C}\n", "What went wrong with it?"),
        ("a.json", json.dumps({"title": "All that we mended this year", "tags": ["x"], "a": RECORDS}), "a.text"),
        ("a.json", json.dumps({"data": {"posts": RECORDS, "next": None}}), "data.posts.text"),
    ],
)
def test_every_row_is_read_and_the_field_is_named(command, write, name, content, field):
    path = write(name, content)
    assert texts_of(path) == TEXTS
    assert f"; text from '{field}'" in command("extract", path).err


def test_a_numbered_first_row_is_data(write):
    assert texts_of(write("a.csv", f"1,Pump failed\n2,{A}\n3,{B}\n")) == ["Pump failed", A, B]


def test_a_first_row_that_may_be_either_needs_the_option(write):
    first = "What the night shift found"
    path = write("a.csv", f"{first}\n{A}\n")
    with pytest.raises(cf.CompoundFinderError, match=r"header or a text.*`text_field='column 1'`"):
        texts_of(path)
    assert texts_of(path, text_field=first) == [A]
    assert texts_of(path, text_field="column 1") == [first, A]


def test_lines_of_prose_are_not_cut_at_their_commas(write):
    with pytest.raises(cf.CompoundFinderError, match="unequal width"):
        texts_of(write("a.csv", f"{A}\nThe old valve stuck, sadly\n{B}\n"))
    assert texts_of(write("a.tsv", f"text\n{A}\nValve stuck, sadly\n{B}\n")) == [A, "Valve stuck, sadly", B]


@pytest.mark.parametrize("late", [['"Pumps fail', 'He said "no" to it'], ['"Pumps fail', 'It is 12"'], ['"Open', A]])
def test_a_late_bare_quote_in_tsv_is_text(write, late):
    rows = [A] * 150 + late + [B]
    assert texts_of(write("a.tsv", "id\ttext\n" + "".join(f"1\t{row}\n" for row in rows))) == rows


def test_quoted_tsv_may_have_line_breaks(write):
    assert texts_of(write("a.tsv", f'id\ttext\n1\t"{A}\n""So"" it is" \n2\t{B}\n')) == [f'{A}\n"So" it is', B]


def test_a_bare_quote_in_csv_merges_no_rows(write):
    with pytest.raises(cf.CompoundFinderError, match="line 3: a quotation mark is never closed"):
        texts_of(write("a.csv", f'id,text\n1,{A}\n2,"Pumps fail\n3,He said "no" to it\n'))


def test_json_with_several_lists(write):
    assert texts_of(write("a.json", json.dumps({"train": RECORDS[:2], "test": RECORDS[2:]}))) == TEXTS
    assert texts_of(write("b.json", json.dumps({"text": A, "entities": [{"text": "oil pump"}]}))) == [A]
    path = write("c.json", json.dumps({"text": A, "replies": RECORDS[1:]}))
    with pytest.raises(cf.CompoundFinderError, match=r"`text_field='text'` or `text_field='replies\.text'`"):
        texts_of(path)
    assert (texts_of(path, text_field="text"), texts_of(path, text_field="replies.text")) == ([A], [B, C])


def test_every_sheet_is_read_or_named(tmp_path):
    sheets = {"May": [["id", "text"], [1, A]], "June": [["id", "remark"], [2, C]], "Sums": [["n"], [2]], "Empty": []}
    with pytest.warns(cf.CompoundFinderWarning, match="passed over the sheet 'Sums'") as caught:
        assert texts_of(workbook(tmp_path / "a.xlsx", **sheets)) == [A, C]
    assert len(caught) == 1


def test_a_list_names_the_sheets_that_it_leaves(tmp_path):
    path = workbook(tmp_path / "a.xlsx", Terms=[[], ["term", "verdict"], ["oil pump", 1]], More=[["fan belt"]])
    with pytest.warns(cf.CompoundFinderWarning, match="More"):
        (record,) = read_list(path).records
    assert (record["compound"], record["verdict"], record["#"]) == ("oil pump", "1", "3")


def test_excel_escapes_are_undone(tmp_path):
    text = f"{A}\r\n{B}"
    assert texts_of(workbook(tmp_path / "a.xlsx", May=[["text"], [text]])) == [text]


def test_opendocument_spreadsheet(tmp_path):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    row = '<table:table-row><table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(row.format(cell) + "</table:table-row>" for cell in ["text", *TEXTS])
    with zipfile.ZipFile(tmp_path / "a.ods", "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest/>")
        book.writestr(
            "content.xml",
            f'<office:document-content {spaces}><office:body><office:spreadsheet><table:table table:name="May">'
            f"{rows}</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    assert texts_of(tmp_path / "a.ods") == TEXTS


def test_parquet_binary_columns(tmp_path):
    texts = [A, "The café’s fan belt broke."]
    pd.DataFrame({"body": [text.encode() for text in texts], "photo": [b"\xff\0"] * 2}).to_parquet(
        tmp_path / "a.parquet"
    )
    assert texts_of(tmp_path / "a.parquet") == texts
    with pytest.raises(cf.CompoundFinderError, match="not text"):
        texts_of(tmp_path / "a.parquet", text_field="photo")


def conllu(head, relation, noun="NOUN"):
    rows = [("oil", noun, head, relation), ("pump", noun, "_" if head == "_" else 0, "_" if head == "_" else "root")]
    return "".join(f"{n}\t{w}\t_\t{pos}\t_\t_\t{h}\t{r}\t_\t_\n" for n, (w, pos, h, r) in enumerate(rows, 1)) + "\n"


@pytest.mark.parametrize(
    ("sentence", "count"),
    [
        (conllu(2, "compound:nn"), 3),
        (conllu(2, "nn"), 3),
        (conllu(2, "nn", noun="NN"), 3),
        (conllu(2, "_"), 3),
        (conllu(0, "dep"), 3),
        (conllu("_", "_"), 3),
        (conllu(2, "nmod:poss"), 2),
        (conllu(2, "nsubj"), 2),
    ],
)
def test_conllu_relations(write, sentence, count):
    filler = "1\tso\t_\tADV\t_\t_\t0\troot\t_\t_\n\n" * 200
    corpus = cf.Corpus.from_paths([write("a.conllu", conllu(2, "compound") * 2 + sentence + filler)])
    assert "".join(each.joined() for each in cf.mark(corpus, all_sequences=True)).count("oil_pump") == count
