import json

import openpyxl
import pytest
import spacy
from helpers import tagged
from lxml import etree
from translate.storage.tbx import tbxfile

import compound_finder as cf


@pytest.fixture(scope="module")
def awkward():
    return tagged("😀 <b> & \x07 the oil/N pump/N leaks/V . =1+1 an Oil/N - pumps/Ns .")


def lines_of(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def test_a_sheet_has_examples_and_room_for_verdicts(awkward, tmp_path):
    cf.export(awkward, tmp_path / "s.xlsx", "sheet")
    header, row = openpyxl.load_workbook(tmp_path / "s.xlsx").active.rows
    cells = {name.value: cell for name, cell in zip(header, row, strict=True)}
    assert [cells[name].value for name in ("compound", "verdict", "note")] == ["oil pump", None, None]
    assert (cells["example_2"].value, cells["example_2"].data_type) == ("=1+1 an Oil-pumps.", "s")


def test_label_studio_tasks_match_their_config(awkward, tmp_path):
    cf.export(awkward, tmp_path / "tasks.json", "label-studio")
    (task,) = json.loads((tmp_path / "tasks.json").read_text())
    (result,) = task["predictions"][0]["result"]
    assert (
        task["data"]["text"][result["value"]["start"] : result["value"]["end"]] == result["value"]["text"] == "oil pump"
    )
    assert 0 <= task["predictions"][0]["score"] <= 1 < task["data"]["pmi"]
    labels = etree.parse(tmp_path / "tasks.xml").find("Labels")
    assert (labels.get("name"), labels.get("toName")) == (result["from_name"], result["to_name"])


def test_label_studio_accepts_the_predictions(sample, tmp_path):
    interface = pytest.importorskip("label_studio_sdk.label_interface").LabelInterface
    cf.export(sample, tmp_path / "tasks.json", "label-studio")
    config = interface((tmp_path / "tasks.xml").read_text())
    config.validate()
    tasks = json.loads((tmp_path / "tasks.json").read_text())
    assert tasks
    assert all(config.validate_prediction(task["predictions"][0]) for task in tasks)


def test_doccano_spans_slice(awkward, tmp_path):
    cf.export(awkward, tmp_path / "d.jsonl", "doccano")
    (line,) = lines_of(tmp_path / "d.jsonl")
    assert [(line["text"][start:end], label) for start, end, label in line["label"]] == [("oil pump", "COMPOUND")]


def test_spacy_patterns_find_every_form(awkward, tmp_path):
    cf.export(awkward, tmp_path / "p.jsonl", "spacy-patterns")
    nlp = spacy.blank("en")
    nlp.add_pipe("entity_ruler", config={"validate": True}).add_patterns(lines_of(tmp_path / "p.jsonl"))
    assert [entity.id_ for entity in nlp("An oil pump and two Oil-pumps").ents] == ["oil pump"] * 2


def test_tbx(awkward, tmp_path):
    cf.export(awkward, tmp_path / "3.tbx", "tbx")
    cf.export(awkward, tmp_path / "2.tbx", "tbx2")
    spaces = {None: "urn:iso:std:iso:30042:ed-2"}
    section = etree.parse(tmp_path / "3.tbx").find("text/body/conceptEntry/langSec/termSec", spaces)
    assert section.findtext("term", namespaces=spaces) == "oil pump"
    assert section.findtext("descripGrp/descrip[@type='context']", namespaces=spaces).startswith("😀 <b> &")
    assert [unit.source for unit in tbxfile.parsefile(str(tmp_path / "2.tbx")).units] == ["oil pump"]


def test_a_sample_is_seeded_and_spans_the_ranking(sample_index, command):
    def ranks(seed):
        return command("export", sample_index, "--format", "sheet", "--top", 60, "--sample", 6, "--seed", seed).table[
            "rank"
        ]

    assert ((ranks(1) - 1) // 10).tolist() == list(range(6))
    assert ranks(1).tolist() == ranks(1).tolist() != ranks(2).tolist()


def test_only_accepted_compounds_are_exported_and_marked(sample_index, write, command):
    sheet = write(
        "v.csv", "compound,verdict,note\nwind farm,yes,checked\noil pump,no,\nsand filter,,\nspare parts,Y,\n"
    )
    term_base = command("export", sample_index, "--format", "tbx2", "--compounds", sheet).out
    units = tbxfile.parsestring(term_base.encode()).units
    assert [unit.source for unit in units] == ["wind farm", "spare parts"]
    assert term_base.count('type="context"') == 2
    assert "<note>checked</note>" in term_base
    marked = command("mark", sample_index, "--compounds", sheet).out
    assert "wind_farm" in marked
    assert "oil_pump" not in marked


def test_an_unjudged_sheet_does_not_count_as_accepted(sample_index, write, command):
    sheet = write("v.csv", "compound,verdict\nwind farm,\n")
    assert command("mark", sample_index, "--compounds", sheet).failed_with("v.csv has no verdicts yet")


@pytest.mark.parametrize("format", ["tbx", "tbx2"])
def test_an_empty_term_base_is_refused(sample, tmp_path, format):
    with pytest.warns(cf.CompoundFinderWarning), pytest.raises(cf.CompoundFinderError, match="empty term base"):
        cf.export(sample, tmp_path / "t.tbx", format, compounds=[])
    assert not (tmp_path / "t.tbx").exists()
