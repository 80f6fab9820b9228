import numpy as np
import pytest
from helpers import FILLER, SAMPLE, tagged

import compound_finder as cf
from compound_finder.english.general import TABLE, general_english

FRAMES = ["We saw the {} there.", "Open the {} first.", "A {} was added later.", "They like this {}."]


def termhood(corpus, **options):
    return cf.discover(corpus, **options).to_frame().set_index("compound")["termhood"]


def test_general_english_tells_a_term_from_an_everyday_phrase():
    text = " ".join(frame.format(name) for name in ("layer mask", "new image") for frame in FRAMES)
    values = termhood(cf.Corpus.from_texts([text, FILLER]), pattern="terms")
    assert 1 > values["layer mask"] > 2 * values["new image"] > 0


def test_a_repeated_sentence_counts_for_little_but_stays_in_the_frequency():
    varied = " ".join(frame.format("oil pump") for frame in FRAMES)
    pages = [f"Report a sand filter on page {number}." for number in range(40)]
    rows = cf.discover(cf.Corpus.from_texts([varied, *pages, FILLER])).to_frame()
    assert rows[["compound", "frequency", "contexts"]].to_numpy().tolist() == [
        ["oil pump", 4, 4],
        ["sand filter", 40, 1],
    ]


@pytest.mark.parametrize("pattern", ["nouns", "terms"])
def test_a_value_does_not_depend_on_the_other_rows(sample, pattern):
    listed = termhood(sample, pattern=pattern)
    for name in listed.index[::7]:
        assert cf.rank(sample, [name, "no such thing"], pattern=pattern)["termhood"][0] == pytest.approx(listed[name])


def test_an_unseen_candidate_has_none_and_comes_last(sample):
    rows = cf.rank(sample, ["no such thing", "wind farm"])
    assert rows["candidate"].tolist() == ["wind farm", "no such thing"]
    assert rows["termhood"].isna().tolist() == [False, True]


def test_review_keeps_the_order_where_verdicts_teach_nothing():
    corpus = cf.Corpus.from_paths([SAMPLE])
    rows = cf.discover(corpus, pattern="terms").to_frame()
    verdicts = rows[["compound"]][:24].assign(verdict=["yes", "no"] * 12)
    rest = cf.review(corpus, verdicts, pattern="terms").unjudged
    assert np.corrcoef(rest["chance"].rank(), rest["termhood"].rank())[0, 1] > 0.8


def test_review_lifts_the_family_of_what_was_accepted():
    corpus = tagged(*(f"the m{n}x/N {'zorb' if n % 2 else 'flim'}/N . " * 3 for n in range(40)))
    verdicts = cf.discover(corpus).to_frame().sort_values("modifier")[["compound", "head"]][:24]
    rest = cf.review(corpus, verdicts.assign(verdict=verdicts["head"] == "zorb")).unjudged
    assert rest["head"].tolist() == sorted(rest["head"], reverse=True)


def test_the_table_is_small_and_knows_word_classes():
    general = general_english()
    ids = general.ids(["New", "colour", "color", "zzzqx"])
    assert TABLE.stat().st_size < 10_000_000
    assert ids[1] == ids[2] > ids[3] == -1
    assert general.statistic("as adjective", ids)[0] > 0.3 > general.statistic("as adjective", ids)[1]
