import json

import numpy as np
import openpyxl
import pytest
from helpers import tagged

import compound_finder as cf
from compound_finder.annotation.judging import cohens_kappa
from compound_finder.files.verdicts import read_verdicts

EXPECTED = [("wind farm", "yes"), ("oil pump", "no"), ("sand filter", "unsure")]


@pytest.mark.parametrize(
    "text",
    [
        "compound,verdict\nwind farm,yes\noil pump,no\nsand filter,unsure\nfuel tank,\n",
        "Checked in May;\r\n;\r\nVerdict;COMPOUND\r\nx;wind farm\r\n;\r\n N ;oil pump\r\n?;sand filter\r\n",
    ],
)
def test_sheets_survive_excel(write, text):
    judged = read_verdicts(write("v.csv", text.encode("cp1252"))).compounds.values()
    assert [(each.compound, each.verdict) for each in judged if each.verdict] == EXPECTED


def test_an_exported_sheet_reads_back(sample, tmp_path):
    cf.export(sample, tmp_path / "s.xlsx", "sheet")
    book = openpyxl.load_workbook(tmp_path / "s.xlsx")
    book.active["C2"], book.active["C3"] = True, "No"
    book.active.insert_rows(1, 2)
    book.active["A1"] = "Our terms"
    book.save(tmp_path / "s.xlsx")
    assert cf.review(sample, tmp_path / "s.xlsx").precision.iloc[0].tolist() == ["1-25", 1, 1, 0, 0.5]


def test_an_unknown_verdict_is_named(write):
    with pytest.raises(cf.CompoundFinderError, match=r"v\.csv: row 3: the verdict 'perhaps not'"):
        read_verdicts(write("v.csv", "compound,verdict\na b,yes\nc d,perhaps not\n"))


def test_label_studio_annotators_are_judges(sample, write):
    def task(compound, *choices):
        results = ({"type": "choices", "value": {"choices": [choice]}} for choice in choices)
        return {
            "data": {"compound": compound},
            "annotations": [{"completed_by": n, "result": [r]} for n, r in enumerate(results, 1)],
        }

    tasks = [
        task("wind farm", "yes", "yes"),
        task("oil pump", "no", "no"),
        task("Sand Filters", "yes", "no"),
        task("fuel tank"),
    ]
    result = cf.review(sample, write("export.json", json.dumps(tasks)))
    assert result.agreement[["both_judged", "kappa"]].iloc[0].tolist() == pytest.approx([3, 0.4])
    assert result.disputed.to_numpy().tolist() == [["Sand Filters", "yes", "no"]]
    assert "fuel tank" in result.unjudged["compound"].tolist()


def test_kappa_is_undefined_where_every_verdict_is_the_same():
    assert np.isnan(cohens_kappa(np.array(["yes"] * 3), np.array(["yes"] * 3)))


@pytest.mark.parametrize(("count", "cause"), [(5, "at least 20 verdicts"), (30, "too alike")])
def test_without_enough_to_learn_from_the_order_is_kept(sample_index, write, command, count, cause):
    listed = command("extract", sample_index).table["compound"].tolist()
    verdicts = write("v.csv", "compound,verdict\n" + "".join(f"{name},yes\n" for name in listed[:count]))
    outcome = command("review", sample_index, "--verdicts", verdicts)
    assert outcome.table["compound"].tolist() == listed[count:]
    assert cause in outcome.err


def test_the_order_is_learned_from_verdicts(write):
    names = [(f"m{n}x", f"h{n}x") for n in range(60)]
    corpus = tagged(
        *(f"{'called' if n % 2 else 'some'} {a}/N {b}/N . " * (2 + n % 5) for n, (a, b) in enumerate(names))
    )
    rows = "".join(f"{a} {b},{'yes' if n % 2 else 'no'}\n" for n, (a, b) in enumerate(names[:40]))
    unjudged = cf.review(corpus, write("v.csv", "compound,verdict\n" + rows)).unjudged["compound"]
    assert set(unjudged[:10]) == set(map(" ".join, names[41::2]))
    assert len(unjudged) == 20
