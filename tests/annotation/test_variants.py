import pandas as pd
import pytest

import compound_finder as cf
from compound_finder.files.own_outputs import is_own_output
from compound_finder.files.record import Record
from tests.helpers import tagged


def uses(phrase, times=1):
    return f"we saw/V the {phrase} there . " * times


@pytest.fixture
def variants(tmp_path):
    def found(*texts, **options):
        cf.export(tagged(*texts), tmp_path / "v.csv", "variants", force=True, **options)
        return pd.read_csv(tmp_path / "v.csv", dtype=str)[["spelling", "frequency", "source"]].to_numpy().tolist()

    return found


@pytest.mark.filterwarnings("error")
def test_spellings_come_with_counts_and_first_sources_most_divided_first(variants, tmp_path):
    texts = (
        uses("menubar/N", 60) + uses("colour/N map/N", 4),
        uses("menu/N bars/Ns") + uses("color/N maps/Ns", 2) + uses("color/N map/N"),
        uses("menu/N - bar/N") + uses("menubars/Ns"),
    )
    assert variants(*texts, exclude=["colour"]) == [
        ["colour map", "4", "0"],
        ["color map", "3", "1"],
        ["menubar", "61", "0"],
        ["menu bar", "1", "1"],
        ["menu-bar", "1", "2"],
    ]
    assert len(variants(*texts, compounds=["menu bar"])) == 3
    (tmp_path / "copy.csv").write_bytes((tmp_path / "v.csv").read_bytes())
    assert is_own_output(tmp_path / "copy.csv", Record(tmp_path))


def test_only_capitals_in_running_text_are_variants(variants):
    plain = uses("layer/N mask/N", 3) + uses("layer/N masks/Ns") + "Layer/N masks/Ns hide/V it ."
    with pytest.warns(match="no term is spelled"):
        assert variants(plain, "Layer/N Masks/Ns") == []
    assert variants(plain, uses("Layer/N Mask/N")) == [["layer mask", "5", "0"], ["Layer Mask", "1", "1"]]


def test_a_term_of_three_words(variants):
    found = variants(uses("file/N system/N cache/N", 3), uses("filesystem/N cache/N"), exclude=["file system"])
    assert found == [["file system cache", "3", "0"], ["filesystem cache", "1", "1"]]


def test_a_verb_is_no_spelling_of_its_noun(variants):
    found = variants(uses("setup/N", 3) + "we set/V up there . " + uses("set/V - up"))
    assert found == [["setup", "3", "0"], ["set-up", "1", "0"]]
