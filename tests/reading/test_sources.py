import io
import zipfile

import pytest
from helpers import texts_of

import compound_finder as cf

TEXT = "The oil pump failed."


def nested_zip(depth):
    name, data = "t.txt", TEXT
    for _ in range(depth):
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            archive.writestr(name, data)
        name, data = "inner.zip", packed.getvalue()
    return data


def test_archives_are_read_three_deep_and_no_deeper(write):
    assert texts_of(write("three.zip", nested_zip(3))) == [TEXT]
    with pytest.raises(cf.CompoundFinderError, match="nested past the limit of 3"):
        texts_of(write("four.zip", nested_zip(4)))


def test_a_file_under_two_names_is_read_once(write, tmp_path, monkeypatch):
    path = write("texts/t.txt", TEXT)
    monkeypatch.chdir(tmp_path)
    assert texts_of(path, "texts") == [TEXT]


def test_an_update_with_other_reading_options_reads_the_file_again(write, tmp_path):
    path = write("t.txt", f"{TEXT}\n{TEXT}\n")
    assert cf.Corpus.from_paths(path, index=tmp_path / "index").document_count == 1
    assert cf.Corpus.from_paths(path, index=tmp_path / "index", lines=True).document_count == 2
