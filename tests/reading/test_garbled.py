"""Stray bytes and garbled text give the clean text, and clean text is left alone."""

import json

import ftfy
import pytest
from helpers import texts_of

from compound_finder.files.decoding import decode
from compound_finder.files.lists import read_list
from compound_finder.files.mending import mend

CLEAN = "The café owner’s wife said “no” to the α-helix."
GARBLED = CLEAN.encode().decode("latin-1")


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("text", [CLEAN, "The café owner’s Škoda.\nThe π bond."])
def test_a_stray_byte_harms_nothing_else(mark, text):
    assert decode(f"{mark}{text}".encode() + b"\xa35") == f"{text}£5"


def test_windows_text_is_not_taken_for_utf8():
    assert decode("“NESTLÉ” and NESCAFÉ® tins".encode("cp1252")) == "“NESTLÉ” and NESCAFÉ® tins"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", GARBLED),
        ("a.txt", "The cafÃ© ownerâ€™s wife said “no” to the Î±-helix."),
        ("a.csv", f"id,text\n1,{GARBLED}\n"),
        ("a.jsonl", json.dumps({"text": GARBLED})),
        ("a.md", GARBLED),
        ("a.conllu", "".join(f"{n}\t{w}\t_\tX\t_\t_\t_\t_\t_\t_\n" for n, w in enumerate(GARBLED.split(" "), 1))),
    ],
)
def test_garbled_documents(write, name, content):
    assert [text.strip() for text in texts_of(write(name, content))] == [CLEAN]


@pytest.mark.parametrize(("name", "content"), [("l.txt", "cafÃ© owner"), ("l.json", json.dumps(["cafÃ© owner"]))])
def test_garbled_lists(write, name, content):
    assert read_list(write(name, content)).compounds == ["café owner"]


@pytest.mark.parametrize("text", ["25 Å² of it", "Ø½ inch", "Â  A", "“CAFÉ”", "naïve…”", "ﬁ &amp; ＡＢ\r\n", "Привет"])
def test_clean_text_stays_as_it_is(text):
    assert mend(text) == text


def test_only_doubtful_lines_are_mended(monkeypatch):
    monkeypatch.setattr(ftfy, "fix_encoding", str.upper)
    assert mend(f"{CLEAN}\ncafÃ©\n{CLEAN}") == f"{CLEAN}\nCAFÃ©\n{CLEAN}"
