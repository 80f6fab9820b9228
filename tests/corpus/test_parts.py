import json
import shutil

import pandas as pd
import pytest
from helpers import SAMPLE

import compound_finder as cf
from compound_finder.corpus.fields import in_order

RECORDS = [
    {"text": "They sold the oil pump. We cleaned the oil pumps.", "genre": "news", "year": 10},
    {"text": "They sold the oil pump. We cleaned the sand filter.", "genre": "blog", "year": 9, "source": "web"},
    {"text": "We cleaned the sand filter.", "genre": "news", "year": 9},
    {"text": "It was very late, and they were too tired to argue."},
]


@pytest.fixture
def records(write):
    return write("records.jsonl", "\n".join(map(json.dumps, RECORDS)))


def test_a_part_gives_what_a_corpus_of_its_documents_gives(small_shards):
    paragraphs = SAMPLE.read_text(encoding="utf-8").split("\n\n")
    texts = ["\n\n".join(paragraphs[:12]), *paragraphs[12:]]
    numbers = range(len(texts))
    whole = cf.Corpus.from_texts(texts, metadata=[{"side": number % 2} for number in numbers])
    alone, where = cf.Corpus.from_texts(texts[::2], ids=numbers[::2]), {"side": 0}
    assert whole.part(where).document_count == alone.document_count
    expected = cf.discover(alone).to_frame()
    assert len(expected) > 3
    pd.testing.assert_frame_equal(cf.discover(whole, where=where).to_frame(), expected)
    pd.testing.assert_frame_equal(cf.kwic(whole, "the", where=where), cf.kwic(alone, "the"))
    assert [each.text for each in cf.mark(whole, where=where)] == texts[::2]


@pytest.mark.parametrize(
    ("where", "chosen"),
    [
        ("Genre=news", [0, 2]),
        (["year=9", "year=10"], [0, 1, 2]),
        ({"genre": "news", "year": 9.0}, [2]),
        ({"year": range(9, 11), "genre": ["blog"]}, [1]),
        ("genre=", [3]),
    ],
)
def test_any_of_a_fields_values_and_all_of_the_fields(records, where, chosen):
    marked = cf.mark(cf.Corpus.from_paths(records), [], where=where)
    assert [each.text for each in marked] == [RECORDS[number]["text"] for number in chosen]


def test_a_part_neither_uses_nor_changes_the_vectors_of_the_index(topical_index, tmp_path, space):
    index = shutil.copytree(topical_index, tmp_path / "index")
    before = {path: path.read_bytes() for path in index.rglob("*.zip")}
    with pytest.warns(cf.CompoundFinderWarning, match="rough"):
        own = cf.space_of(cf.Corpus.open(index).part("file=texts"))
    assert own.vectors.matrix.shape[1] > space.vectors.matrix.shape[1]
    assert {path: path.read_bytes() for path in index.rglob("*.zip")} == before


def test_an_output_may_not_replace_a_file_outside_the_part(write):
    first, second = write("a/one.txt", "The oil pump."), write("b/two.csv", "text\nThe sand filter was dirty.")
    part = cf.Corpus.from_paths([first, second]).part(f"folder={first.parent}/")
    assert part.document_count == 1
    with pytest.raises(cf.CompoundFinderError, match="input"):
        cf.discover(part).save(second, force=True)


def test_a_column_for_each_group_per_million_words(command, records):
    table = command("extract", records, "--by", "year", "--jobs", 1).table.set_index("compound")
    assert list(table)[-3:] == ["in 9", "in 10", "in (none)"]
    assert table.loc["oil pump"].tolist()[-3:] == pytest.approx([1e6 / 15, 2e6 / 10, 0], rel=1e-4)
    assert table.loc["sand filter"].tolist()[-3:] == pytest.approx([2e6 / 15, 0, 0], rel=1e-4)
    assert cf.frequency_by(cf.Corpus.from_paths(records), "pump", "year")["group"].tolist() == ["9", "10", "(none)"]


def test_concordance_lines_show_fields(command, records):
    table = command("kwic", records, "sand filter", "--where", "year=9", "--fields", "genre,source", "-j", 1).table
    assert table["genre"].tolist() == ["blog", "news"]
    assert table["source (field)"].fillna("").tolist() == ["web", ""]


@pytest.mark.parametrize(
    "values",
    [
        ["-2", "1.5", "9", "10", "(none)"],
        ["2019-12-31", "2020-01-02"],
        ["31/12/2019", "02/01/2020"],
        ["12/31/2019", "01/02/2020"],
        ["March 3, 2019", "April 1, 2019"],
        ["Jan", "Feb", "Dec"],
        ["appendix", "Part 2", "part 10", "(none)"],
    ],
)
def test_numbers_and_dates_have_their_own_order(values):
    assert in_order(values[::-1]) == values


def test_dates_that_can_be_read_both_ways_get_a_note():
    with pytest.warns(cf.CompoundFinderWarning, match="day or the month"):
        assert in_order(["01/02/2020", "02/01/2020"]) == ["02/01/2020", "01/02/2020"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("extract --where genre", "--where must be FIELD=VALUE"),
        ("extract --where kind=news", "no document has a field 'kind'"),
        ("extract --where genre=news --where genre=blgo", "genre=blgo: the values are blog, news, (none)"),
        ("extract --where genre=blog --where year=10", "both genre=blog and year=10"),
        ("extract --by kind", "no document has a field 'kind'"),
        ("kwic pump --fields kind", "--fields can be"),
        ("embed --where genre=news", "give -o FILE"),
    ],
)
def test_a_mistake_gets_one_line(command, records, tmp_path, arguments, message):
    cf.Corpus.from_paths(records, index=tmp_path / "index")
    name, *rest = arguments.split()
    assert command(name, tmp_path / "index", *rest).failed_with(message)
