"""The scripts that make the table of general English and the model of termhood, on the sample text."""

import json
import lzma
import subprocess
import sys
from pathlib import Path

from helpers import SAMPLE

import compound_finder as cf
from compound_finder.core.archive import Archive
from compound_finder.discovery.settings import Settings
from compound_finder.ranking.listing import discovered_rows
from compound_finder.ranking.settings import Ranking
from compound_finder.ranking.termhood import TermhoodModel

SCRIPTS = Path(__file__).parents[2] / "scripts"


def run(script, *arguments):
    subprocess.run([sys.executable, SCRIPTS / script, *map(str, arguments)], check=True, capture_output=True)


def test_the_table_has_the_counts_of_its_corpus(sample, sample_index, tmp_path):
    run("make_general_english.py", sample_index, "--output", tmp_path / "table", "--word-uses", 2, "--pair-uses", 2)
    table = Archive(tmp_path / "table")
    words = table.text("words").split("\n")
    pair = (table.array("modifier") == words.index("wind")) & (table.array("head") == words.index("turbine"))
    assert table.array("uses")[pair].tolist() == [len(cf.kwic(sample, "wind turbine"))]
    assert table.array("word uses with plural")[words.index("pump")] == len(cf.kwic(sample, "pump"))


def test_the_model_learns_its_labels(sample, sample_index, write, tmp_path):
    rows = discovered_rows(sample, Settings(), Ranking())
    is_term = rows.pick(rows.facts.profile.usage.frequency) == 2  # the opposite of what the bundled model learned
    terms = "\n".join(rows.pick(rows.facts.profile.shown)[is_term])
    records = "".join(json.dumps({"text": text}) + "\n" for text in SAMPLE.read_text("utf-8").split("\n\n"))
    text = write("book/text.jsonl.xz", lzma.compress(records.encode()))
    write("book/terms.tsv", "term\n" + terms)
    inputs = ["--books", text.parent, "--wikipedia", sample_index, text, "--wordnet", write("nouns.txt", terms)]
    run("train_termhood.py", *inputs, "--output", tmp_path / "model")
    chance = rows.pick(TermhoodModel.load(tmp_path / "model")(rows.facts.cues))
    assert chance[is_term].mean() > chance[~is_term].mean()
