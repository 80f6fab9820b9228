import warnings

import pandas as pd
import pytest
from helpers import tagged
from lxml import etree
from translate.storage.tbx import tbxfile

import compound_finder as cf


@pytest.fixture(scope="module")
def corpus():
    return tagged(
        "an oil/N pump/N . " * 8,
        "the Oil/N Pumps/Ns . two oil/N - pumps/Ns . ",
        "a sand/N filter/N . " * 4,
        "a fuel/N tank/N . " * 3,
    )


@pytest.fixture
def sheet(corpus, tmp_path):
    cf.export(corpus, tmp_path / "s.csv", "sheet", rank_by="frequency")
    frame = pd.read_csv(tmp_path / "s.csv", dtype=str)
    assert frame[["definition", "subject"]].isna().all(axis=None)
    typed = {"verdict": "yes", "definition": "Moves <oil>.", "subject": "Engines", "example": "Prime the oil pump."}
    typed |= {"de": "Ölpumpe; Schmierpumpe", "fr_CA": "pompe", "Client ID": "A7", "abbreviation": "OP", "note": "ok"}
    for name, cell in typed.items():
        frame.loc[0, name] = cell
    frame.loc[1, ["compound", "verdict"]] = ["rapid sand filter", "yes"]
    return frame.iloc[[1, 0]]


def texts(element, path):
    return [each.text for each in element.iterfind(path)]


@pytest.mark.parametrize("format", ["tbx", "tbx2"])
def test_cells_reach_their_fields_and_survive_a_round_trip(corpus, sheet, tmp_path, format):
    first, second = tmp_path / "a.tbx", tmp_path / "b.tbx"
    cf.export(corpus, first, format, compounds=sheet, rank_by="frequency")
    pump, corrected = etree.parse(first).find(".//{*}body")
    assert texts(pump, "{*}descrip") == ["Engines", "Moves <oil>."]
    assert texts(pump, "{*}note") == ["ok", "Client ID: A7"]
    assert {each.values()[0]: texts(each, ".//{*}term") for each in pump[4:]} == {
        "en": ["oil pump", "OP", "oil-pump"],
        "de": ["Ölpumpe", "Schmierpumpe"],
        "fr-CA": ["pompe"],
    }
    assert texts(pump, ".//{*}descripGrp/*") == ["Prime the oil pump.", sheet.loc[0, "source"]]
    assert texts(corrected, ".//{*}term") == ["rapid sand filter"]
    assert texts(corrected, ".//{*}descripGrp/{*}descrip") == [sheet.loc[1, "example"]]
    cf.export(corpus, second, format, compounds=first, rank_by="frequency")
    assert second.read_text("utf-8") == first.read_text("utf-8")
    if format == "tbx2":
        unit = tbxfile.parsefile(str(first)).units[0]
        assert (unit.source, unit.target) == ("oil pump", "Ölpumpe")


@pytest.mark.parametrize("dropped", [[], ["found_as"], ["found_as", "forms"], ["forms", "structure"]])
def test_a_corrected_row_counts_as_judged(corpus, sheet, dropped):
    sheet = sheet.drop(columns=dropped)
    with warnings.catch_warnings(action="error"):
        assert cf.review(corpus, sheet).unjudged["compound"].tolist() == ["fuel tank"]
    assert list(cf.discover(corpus, exclude=sheet)) == ["fuel tank"]
    assert "sand_filter" in "".join(each.joined() for each in cf.mark(corpus, sheet))


def test_a_sheet_keeps_the_users_columns(corpus, sheet, tmp_path):
    cf.export(corpus, tmp_path / "again.xlsx", "sheet", compounds=sheet, rank_by="frequency")
    pump, corrected = pd.read_excel(tmp_path / "again.xlsx", engine="openpyxl").to_dict("records")
    for name in ("verdict", "note", "definition", "example", "de", "fr_CA", "Client ID", "abbreviation"):
        assert pump[name] == sheet.loc[0, name]
    assert (corrected["frequency"], corrected["found_as"]) == (4, "sand filter")


def test_a_correction_by_one_judge_is_still_one_row(corpus, write):
    first = write("a.csv", "compound,verdict\nsand filter,no\n")
    second = write("b.csv", "compound,verdict,found_as\nrapid sand filter,yes,sand filter\n")
    with pytest.warns(cf.CompoundFinderWarning, match="unsure"):
        assert cf.review(corpus, [first, second]).disputed["compound"].tolist() == ["rapid sand filter"]


@pytest.mark.parametrize("header", ["German,English", "de,en", "de-DE,en_US"])
def test_a_bilingual_glossary_is_a_list(corpus, write, tmp_path, header):
    glossary = write("g.csv", f"{header}\nÖlpumpe,oil pump\nTank,gas tank; fuel tank\n")
    assert list(cf.discover(corpus, exclude=glossary)) == ["sand filter"]
    cf.export(corpus, tmp_path / "g.tbx", "tbx2", compounds=glossary, rank_by="frequency")
    terms = texts(etree.parse(tmp_path / "g.tbx"), ".//term")
    assert terms == ["oil pump", "oil-pump", "Ölpumpe", "gas tank", "fuel tank", "Tank"]


@pytest.mark.parametrize(("content", "cause"), [("<tbx>", "broken XML"), ("<html/>", "not a TBX")])
def test_other_xml_is_refused(write, content, cause):
    with pytest.raises(cf.CompoundFinderError, match=cause):
        cf.Compounds.load(write("t.tbx", content))
