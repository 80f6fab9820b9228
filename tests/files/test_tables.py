import openpyxl
import pandas as pd
import pytest

from compound_finder import CompoundFinderError
from compound_finder.files.destination import Destination
from compound_finder.files.lists import read_list
from compound_finder.files.table_writing import write_table

WANTED = ["apple tree", "café owner"]


def compounds(path):
    return read_list(path).compounds


@pytest.mark.parametrize("suffix", [".tsv", ".csv", ".xlsx", ".jsonl", ".parquet"])
def test_every_format_reads_back_awkward_cells(tmp_path, suffix):
    names = ["=1+1", "@risk fund", 'a "quoted" word', '"starts so', "null", "café; bar, pub"]
    write_table(pd.DataFrame({"compound": names, "pmi": [1.5, None, 2, 3, 4, 5]}), Destination(tmp_path / f"t{suffix}"))
    assert compounds(tmp_path / f"t{suffix}") == names
    assert read_list(tmp_path / f"t{suffix}").records[1]["pmi"] == ""


def test_formulas_stay_text_in_spreadsheets(tmp_path):
    frame = pd.DataFrame({"example": ["=SUM(A1)", "-2 \x07bell"], "pmi": [-1.0, 2.0]})
    write_table(frame, Destination(tmp_path / "t.xlsx"))
    write_table(frame, Destination(tmp_path / "t.csv"))
    assert openpyxl.load_workbook(tmp_path / "t.xlsx").active["A2"].data_type == "s"
    assert (tmp_path / "t.csv").read_bytes().startswith(b"\xef\xbb\xbfexample,pmi\r\n'=SUM(A1),-1.0\r\n'-2")


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("l.txt", "apple tree\ncafé owner", "utf-8"),
        ("l.txt", " apple tree \r\n\r\ncafé owner\r\n", "cp1252"),
        ("l.txt", "apple tree\rcafé owner\r", "utf-16"),
        ("l.txt", "compound\tnote\napple tree\tx\ncafé owner\t\n", "utf-8-sig"),
        ("l.csv", "My terms, 2026\n\n;\nRank; Compound \n1;apple tree\n;\n2;café owner\n", "cp1252"),
        ("l.csv", "Compounds\nrank,compound\n1,apple tree\n2,café owner\n", "utf-8"),
        ("l.csv", 'sep=;\n"n";"TERM"\n"1,5";"apple tree"\n"2,5";"café owner"\n', "utf-8"),
        ("l.csv", '"apple tree",,\n"café owner",,\n', "utf-8"),
        ("l.json", '["apple tree", "café owner"]', "utf-8"),
    ],
)
def test_lists_as_people_save_them(write, name, text, encoding):
    assert compounds(write(name, text.encode(encoding))) == WANTED


def test_a_table_without_the_column_names_those_it_has(write):
    with pytest.raises(CompoundFinderError, match=r"l\.csv.*'compound'.*phrase, count"):
        read_list(write("l.csv", "phrase,count\napple tree,3\n"))


def test_an_unclosed_quote_does_not_swallow_rows(write):
    with pytest.raises(CompoundFinderError, match=r"line 2.*never closed"):
        read_list(write("l.csv", 'compound,note\napple tree,"oops\noil pump,\n'))


@pytest.mark.parametrize("lines", [["compound", "oil pump"], ["oil pump", "", "Compound", "term", "compound"]])
def test_a_plain_list_keeps_every_line(write, lines):
    assert compounds(write("l.txt", "\n".join(lines))) == list(filter(None, lines))


def test_an_entry_is_not_taken_for_the_header(write):
    assert compounds(write("l.csv", "term\noil pump\ncompound\nterm\n")) == ["oil pump", "compound", "term"]
    assert compounds(write("m.csv", "oil pump\ncompound\n")) == ["oil pump", "compound"]
    with pytest.raises(CompoundFinderError, match="found Word, Meaning"):
        compounds(write("n.csv", "Word,Meaning\noil pump,Ölpumpe\ncompound,Kompositum\nsand,Sand\n"))
