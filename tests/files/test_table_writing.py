from helpers import tagged

import compound_finder as cf


def test_a_formula_gets_an_apostrophe_in_a_tsv_file_but_not_in_a_pipe(command, tmp_path):
    tagged(*["=1+1 an oil/N pump/N ."] * 2, index=tmp_path / "index")
    assert "\t=1+1 an oil pump." in command("extract", tmp_path / "index").out
    command("extract", tmp_path / "index", "-o", tmp_path / "t.tsv")
    assert "\t'=1+1 an oil pump." in (tmp_path / "t.tsv").read_text("utf-8")


def test_an_extension_in_capitals_decides_the_format_too(sample, tmp_path):
    cf.discover(sample).save(tmp_path / "LIST.CSV")
    assert (tmp_path / "LIST.CSV").read_text("utf-8-sig").startswith("rank,compound,")
