import pandas as pd
import pytest
from helpers import tagged

import compound_finder as cf


@pytest.fixture(scope="module")
def three():
    return tagged("an oil/N pump/N . " * 8, "a sand/N filter/N . " * 4, "a fuel/N tank/N . " * 2)


def test_a_sample_larger_than_the_list_has_each_row_once(three, tmp_path):
    cf.export(three, tmp_path / "s.csv", "sheet", sample=10, rank_by="score")
    assert pd.read_csv(tmp_path / "s.csv")["compound"].tolist() == ["oil pump", "sand filter", "fuel tank"]


def test_a_judge_who_says_both_yes_and_no_is_unsure(three, write):
    verdicts = write("v.csv", "compound,verdict\noil pump,yes\nOil Pumps,no\nsand filter,yes\n")
    assert cf.review(three, verdicts).precision.iloc[0].tolist() == ["1-3", 1, 0, 1, 1.0]


def test_top_counts_the_unjudged_rows(three, write):
    result = cf.review(three, write("v.csv", "compound,verdict\noil pump,yes\n"), top=1, rank_by="score")
    assert result.unjudged["compound"].tolist() == ["sand filter"]


def test_the_labelling_config_does_not_replace_another_file(three, write, tmp_path):
    other = write("tasks.xml", "<notes/>")
    with pytest.raises(cf.CompoundFinderError, match=r"tasks\.xml"):
        cf.export(three, tmp_path / "tasks.json", "label-studio")
    assert other.read_text() == "<notes/>"
