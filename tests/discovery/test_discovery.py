import math
from collections import Counter

import pytest
from helpers import frequencies, tagged
from hypothesis import given
from hypothesis import strategies as st

import compound_finder as cf


def corpus_of(*counted):
    return tagged(" ".join(f"the {phrase} . " * times for phrase, times in counted))


@pytest.mark.parametrize(
    ("counted", "expected"),
    [
        pytest.param([("pear/N tree/N", 1), ("Pear/N trees/Ns", 3)], {"pear tree": 4}, id="case and number"),
        pytest.param([("field/N mouse/N", 1), ("field/N mice/Ns", 2)], {"field mouse": 3}, id="irregular plural"),
        pytest.param([("school/N bus/N", 1), ("school/N buses/Ns", 2)], {"school bus": 3}, id="plural in -es"),
        pytest.param([("soil/N analysis/N", 1), ("soil/N analyses/Ns", 2)], {"soil analysis": 3}, id="Greek plural"),
        pytest.param(
            [("bird/N species/N", 1), ("bird/N species/Ns", 2), ("specie/N", 1)], {"bird species": 3}, id="no plural"
        ),
        pytest.param([("rho/N zymase/N", 1), ("rho/N zymases/Ns", 2)], {"rho zymase": 3}, id="not in a dictionary"),
        pytest.param(
            [("bay/N leaf/N", 1), ("bay/N leaves/Ns", 2), ("leave/N", 9)], {"bay leaf": 3}, id="two singulars"
        ),
        pytest.param(
            [("oak/N tree/N", 1), ("oak/N trees/Ns", 2), ("oak/N trees/N", 1)], {"oak tree": 4}, id="tagger's slip"
        ),
        pytest.param([("luxury/N goods/Ns", 3)], {"luxury goods": 3}, id="attested only"),
        pytest.param(
            [("sales/Ns tax/N", 2), ("sale/N tax/N", 3)], {"sales tax": 2, "sale tax": 3}, id="plural modifier"
        ),
        pytest.param(
            [("IT/P staff/N", 2), ("it/N staff/N", 3), ("it", 9)], {"IT staff": 2, "it staff": 3}, id="acronym"
        ),
        pytest.param([("RNA/P strand/N", 2), ("RNA/P STRANDS/Ns", 1)], {"RNA strand": 3}, id="acronym among capitals"),
        pytest.param([("host/N CPU/N", 1), ("host/N CPUs/Ns", 2)], {"host CPU": 3}, id="plural acronym"),
        pytest.param(
            [("bike/N lane/N", 1), ("Bike/P Lanes/Ps", 3), ("Ann/P Lee/P", 5)], {"bike lane": 4}, id="capitalised"
        ),
        pytest.param([("white/N house/N", 2), ("White/P House/P", 30)], {}, id="mostly a name"),
        pytest.param(
            [("drying/N+ rack/N", 1), ("drying/V+ rack/N", 2), ("rising/V+ sun/N", 3)], {"drying rack": 3}, id="-ing"
        ),
        pytest.param([("Boeing/P jet/N engine/N", 3)], {"jet engine": 3}, id="after a name"),
        pytest.param([("ice/N - cream/N", 3), ("ice/N cream/N", 1)], {"ice-cream": 4}, id="hyphen or space"),
        pytest.param(
            [("e/N - mail/N", 3), ("start/N - up/N", 3), ("spin/N - offs/Ns", 3)], {}, id="lone hyphenated word"
        ),
        pytest.param(
            [("x/A - ray/N tube/N", 2), ("gamma/N - ray/N tube/N", 1)], {"x-ray tube": 2}, id="never half a word"
        ),
        pytest.param([("high/A - speed/N rail/N link/N", 3)], {"rail link": 3}, id="hyphenated adjective"),
        pytest.param([("four/# year/N term/N", 3), ("two/# oil/N pumps/Ns", 2)], {"oil pumps": 2}, id="measure"),
        pytest.param([("house/N yesterday/N", 3), ("salt/N , pepper/N", 3)], {}, id="only adjacent"),
        pytest.param([("air/N traffic/N control/N", 4)], {"air traffic control": 4}, id="no fragments"),
        pytest.param([("car/N oil/N pump/N", 1), ("ship/N oil/N pump/N", 1)], {"oil pump": 2}, id="inside many"),
    ],
)
def test_one_entry_for_each_compound(counted, expected):
    assert frequencies(corpus_of(*counted)) == expected


def test_patterns():
    corpus = corpus_of(("oil/N pump/N", 2), ("Mach/P number/N", 2), ("other/A solar/A cell/N", 2), ("pump/N red/A", 2))
    assert set(frequencies(corpus)) == {"oil pump"}
    assert set(frequencies(corpus, pattern="names")) == {"oil pump", "Mach number"}
    assert set(frequencies(corpus, pattern="terms")) == {"oil pump", "Mach number", "solar cell"}


def test_nothing_spans_documents():
    assert frequencies(tagged(*["farm/N is a cheese/N"] * 5)) == {}


def test_the_columns():
    corpus = tagged("a tea/N pot/N . a tea/N pot/N lid/N .", "tea/N pots/Ns . tea/N . pot/N . pots/Ns .", filler=29)
    row = cf.discover(corpus).to_frame().iloc[0]
    assert corpus.word_count == 99
    assert row[["frequency", "standalone", "documents", "forms"]].tolist() == [3, 2, 2, "tea pot (2); tea pots (1)"]
    assert row["pmi"] == pytest.approx(math.log2(3 * 99 / (4 * 5)))
    assert row["score"] == pytest.approx(3 * math.log2(2 * 99 / (4 * 5)))


def test_passes_join_the_strongest_pair_first():
    corpus = corpus_of(("town/N bus/N stop/N", 4), ("bus/N stop/N", 20), ("town/N", 40))
    assert frequencies(corpus, passes=1, nested=True) == {"bus stop": 24}
    assert cf.discover(corpus, rank_by="score").to_frame()["structure"].tolist() == ["[bus stop]", "[town [bus stop]]"]


def test_extract_and_score_bracket_alike():
    corpus = corpus_of(("heat/N pump/N control/N unit/N", 3), ("heat/N pump/N", 9), ("control/N unit/N", 9))
    assert "[[heat pump] [control unit]]" in cf.discover(corpus).to_frame()["structure"].tolist()
    ranked = cf.rank(corpus, ["heat pump control unit", "heat pump", "spare control unit"])
    assert set(ranked["structure"]) == {"[[heat pump] [control unit]]", "[heat pump]", "[spare [control unit]]"}


def test_nested_lists_the_fragments():
    assert frequencies(corpus_of(("air/N traffic/N control/N", 4)), nested=True) == {
        "air traffic": 4,
        "air traffic control": 4,
    }


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"min_count": 4}, "`min_count=4`"),
        ({"threshold": 30}, "`threshold=30`"),
        ({"exclude": ["Oil-Pumps"]}, "`exclude`"),
    ],
)
def test_an_empty_result_names_the_setting(options, cause):
    corpus = corpus_of(("oil/N pump/N", 3))
    assert frequencies(corpus, min_count=3) == {"oil pump": 3}
    found = cf.discover(corpus, **options)
    assert len(found) == 0
    assert "1 candidates in 1,509 words" in found.why_empty
    assert cause in found.why_empty


def test_a_run_of_nouns_past_the_limit_is_skipped_with_a_warning():
    with pytest.warns(cf.CompoundFinderWarning, match="limit of 24, as lists: 2"):
        assert frequencies(corpus_of(("oil/N pump/N " * 20, 2))) == {}


def test_candidates_are_matched_however_they_are_typed():
    corpus = corpus_of(("DNA/P sample/N", 3), ("apple/N trees/Ns", 2))
    typed = ["dna samples", "APPLE  TREE", "Apple-trees", "tree apple", "unheard of", "apple"]
    ranked = cf.rank(corpus, typed).set_index("candidate").loc[typed]
    assert ranked["frequency"].tolist() == [3, 2, 2, 0, 0, 2]
    assert ranked["pmi"].isna().tolist() == [False] * 3 + [True] * 3
    assert ranked.loc["unheard of", "structure"] == "[unheard of]"


def test_keyness_lifts_what_the_reference_lacks():
    corpus, general = corpus_of(("phone/N call/N", 9), ("yaw/N motor/N", 3)), corpus_of(("phone/N calls/Ns", 9))
    assert list(cf.discover(corpus, rank_by="score")) == ["phone call", "yaw motor"]
    assert list(cf.discover(corpus, reference=general)) == ["yaw motor", "phone call"]


@given(
    st.lists(st.lists(st.sampled_from(["oil", "pump", "seal", "gas"]), min_size=1, max_size=6), min_size=1, max_size=25)
)
def test_counts_equal_a_naive_recount(sequences):
    corpus = tagged(*(" ".join(f"{word}/N" for word in words) for words in sequences), filler=50)
    inside = [[" ".join(w[a:b]) for a in range(len(w)) for b in range(a + 2, len(w) + 1)] for w in sequences]
    every, alone = Counter(gram for grams in inside for gram in grams), Counter(map(" ".join, sequences))
    for row in cf.rank(corpus, list(every)).itertuples():
        spread = sum(row.candidate in grams for grams in inside)
        assert (row.frequency, row.standalone, row.documents) == (every[row.candidate], alone[row.candidate], spread)
    assert frequencies(corpus).items() <= every.items()


def test_modifier_and_head_are_the_sides_of_the_top_split_in_the_singular():
    corpus = corpus_of(
        ("tea/N leaves/Ns", 2),
        ("leaf/N , arm/N", 1),
        ("arms/Ns race/N", 2),
        ("x/N - ray/N tubes/Ns", 2),
        ("DNA/P test/N kits/Ns", 2),
    )
    typed = ["tea leaves", "arms race", "x-ray tube", "DNA test kit", "unseen-word here", "tea", "x-ray"]
    rows = cf.rank(corpus, typed).set_index("candidate").loc[typed]
    assert rows["modifier"].tolist() == ["tea", "arm", "x-ray", "DNA test", "unseen-word", None, None]
    assert rows["head"].tolist() == ["leaf", "race", "tube", "kit", "here", None, None]
