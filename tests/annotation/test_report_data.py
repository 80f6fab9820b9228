"""What the page is given."""

import json

import pytest
from helpers import SAMPLE
from lxml import html

import compound_finder as cf
from compound_finder.corpus.sketch import sketch_of


def data_in(path):
    return json.loads(html.parse(path).find("//script[@id='data']").text)


def test_a_sketch_follows_the_text_and_not_its_files(sample, small_shards):
    text = SAMPLE.read_text("utf-8")
    sketch = sketch_of(sample)
    assert sketch_of(cf.Corpus.from_texts(text.split("\n\n")[::-1])) == sketch
    edited = sketch_of(cf.Corpus.from_texts([text + "\n\nOne sentence was added to it."]))
    assert len(set(edited["hashes"]) ^ set(sketch["hashes"])) <= 2


def test_a_sketch_estimates_the_number_of_sentences():
    corpus = cf.Corpus.from_texts([f"This is sentence number {number}." for number in range(3000)])
    assert sketch_of(corpus)["sentences"] == pytest.approx(3000, rel=0.3)


def test_review_writes_the_verdicts_into_a_report(sample, sample_index, write, command, tmp_path):
    listed = list(cf.discover(sample))
    rows = [f"{name},{'yes' if n % 2 else 'no'},,," for n, name in enumerate(listed[1:25])]
    sheet = write(
        "v.csv", "\n".join(["compound,verdict,note,definition,found_as", f"my term,yes,why,what,{listed[0]}", *rows])
    )
    assert command("review", sample_index, "--verdicts", sheet, "-o", tmp_path / "next.html").status == 0
    data = data_in(tmp_path / "next.html")
    shown = [row[data["columns"].index("compound")] for row in data["rows"]]
    assert shown == listed[:25] + cf.review(sample, sheet).unjudged["compound"].tolist()
    assert data["given"][0] == {
        "compound": "my term",
        "found_as": listed[0],
        "verdict": "yes",
        "note": "why",
        "definition": "what",
    }
    assert (len(data["given"]), data["rankBy"]) == (25, "chance")
    assert all(data["meanings"].values())


def test_review_reads_every_kind_of_row_that_a_download_has(sample, write):
    lines = [
        "rank,compound,verdict,note,definition,found_as",
        "1,wind farm,yes,,,",
        "2,oil pump,,ask,,",
        ",old row,no,,,",
    ]
    with pytest.warns(cf.CompoundFinderWarning, match="old row"):
        unjudged = cf.review(sample, write("verdicts.csv", "\n".join(lines))).unjudged["compound"].tolist()
    assert ("oil pump" in unjudged, "wind farm" in unjudged) == (True, False)
