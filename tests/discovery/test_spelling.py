import numpy as np
import pandas as pd
import pytest
from helpers import frequencies, tagged

import compound_finder as cf
from compound_finder.discovery.matching import PhraseIndex
from compound_finder.discovery.phrases import Phrases
from compound_finder.evidence.forms import FormCounter, spelled
from compound_finder.semantics.closed import possible_splits


def corpus_of(counted):
    return tagged(" ".join(f"the {phrase} . " * times for phrase, times in counted.items()))


def forms_of(corpus, typed):
    vocabulary = corpus.vocabulary
    index = PhraseIndex(Phrases.typed(typed, vocabulary).singular(vocabulary), vocabulary)
    counter = FormCounter(vocabulary, len(typed))
    for groups in corpus.map(lambda view: spelled(view, index.find_in(view)), "Spelling"):
        counter.add(groups)
    return counter.result()


@pytest.mark.parametrize(
    ("counted", "expected"),
    [
        ({"data/N centre/N": 3, "data/N centers/Ns": 2}, {"data centre": 5}),
        ({"colour/N map/N": 2, "color/N map/N": 3}, {"color map": 5}),
        ({"cheque/N book/N": 2, "check/N book/N": 3}, {"cheque book": 2, "check book": 3}),
        ({"ZIP/P code/N": 4, "zip/N code/N": 2}, {"ZIP code": 6}),
        ({"PIN/P diode/N": 2, "PIN/P DIODE/N": 1, "pin/N": 9}, {"PIN diode": 3}),
        ({"bank/N PIN/N": 2, "bank/N PINs/Ns": 2, "pin/N": 9}, {"bank PIN": 4}),
        ({"AIDS/P test/N": 2, "aids/Ns test/N": 3}, {"AIDS test": 2, "aids test": 3}),
        ({"Bush/P era/N": 20, "BUSH/P": 1, "bush/N": 30}, {}),
        ({"NULL/P value/N": 2, "null/N value/N": 3, "null/A": 5}, {"null value": 5}),
        ({"hot/N standby/N": 3, "hot/N standbys/Ns": 2}, {"hot standby": 5}),
        ({"hot/N standby/N": 3, "hot/N standbys/N": 2}, {"hot standby": 5}),
        ({"stage/N arts/Ns": 60, "stage/N art/N": 1}, {"stage arts": 61}),
        ({"blood/N cells/Ns": 20, "blood/N cell/N": 1}, {"blood cell": 21}),
    ],
)
def test_one_entry_in_its_usual_spelling(counted, expected):
    assert frequencies(corpus_of(counted)) == expected


def test_a_singular_that_only_modifies_is_not_shown():
    corpus = corpus_of({"stage/N+ arts/Ns": 20, "stage/N+ art/N+ school/N": 9})
    assert forms_of(corpus, ["stage art"]).shown.tolist() == ["stage arts"]


def test_case_is_judged_in_running_text():
    running = "an oil/N pump/N . " * 2 + "an Oil/N pump/N . an Oil/N Pump/N ."
    corpus = tagged(running + " Oil/N pump/N is it ." * 50, *["The Oil/N Pump/N"] * 50, "Gas/N Tank/N")
    forms = forms_of(corpus, ["oil pump", "gas tank"])
    assert forms.shown.tolist() == ["oil pump", "Gas Tank"]
    np.testing.assert_equal([forms.capitalised, forms.first_capitalised], [[0.25, np.nan]] * 2)


def test_either_spelling_is_found_and_the_head_keeps_the_one_shown():
    corpus = corpus_of({"data/N centres/Ns": 3, "center/N": 9, "colour/N map/N": 2})
    rows = cf.rank(corpus, ["data center", "Color Maps"])
    assert set(zip(rows["compound"], rows["head"], rows["frequency"], strict=True)) == {
        ("data centres", "centre", 3),
        ("colour map", "map", 2),
    }


def test_a_list_has_and_marks_either_spelling():
    listed = cf.Compounds(pd.DataFrame({"compound": ["data centre"]}))
    assert "Data Centers" in listed
    assert listed.mark("They sold the data centers.") == "They sold the data_centers."


def test_the_twin_of_an_acronym_is_still_part_of_closed_compounds():
    vocabulary = corpus_of({"NET/P": 5, "net/N": 3, "ball/N": 3, "netball/N": 2}).vocabulary
    assert [vocabulary.words[word] for word in possible_splits(vocabulary).solid] == ["netball"]


TYPED = [
    ("Alzheimer's disease", "[Alzheimer's disease]", "Alzheimer's", "disease"),
    ("farmers' market", "[farmers' market]", "farmers'", "market"),
    ("input/output error", "[input/output error]", "input/output", "error"),
    ("signal-to-noise ratio", "[signal-to-noise ratio]", "signal-to-noise", "ratio"),
    ("Q&A session", "[Q&A session]", "Q&A", "session"),
    ("3-phase motor", "[3-phase motor]", "3-phase", "motor"),
    ("angle of attack", "[angle [of attack]]", "attack", "angle"),
    ("rate of the heat flow", "[rate [of [the [heat flow]]]]", "heat flow", "rate"),
    ("research and design cost", "[[research and design] cost]", "research and design", "cost"),
    ("oil, gas and coal price", "[[oil, gas and coal] price]", "oil, gas and coal", "price"),
    ("direct current (DC) motor", "[[[direct current] (DC)] motor]", "direct current (DC)", "motor"),
    ("wind farm (WF)", "[[wind farm] (WF)]", "WF", "wind farm"),
]


@pytest.fixture(scope="module")
def punctuated():
    return cf.Corpus.from_texts([f"They told us about the {typed} that day. " * 2 for typed, *_ in TYPED])


@pytest.mark.parametrize(("typed", "structure", "modifier", "head"), TYPED)
def test_a_typed_compound_is_cut_as_the_text_is(punctuated, typed, structure, modifier, head):
    assert cf.kwic(punctuated, typed)["match"].tolist() == [typed] * 2
    assert forms_of(punctuated, [typed.lower()]).shown.tolist() == [typed]
    row = cf.rank(punctuated, [typed]).iloc[0]
    assert row[["structure", "modifier", "head"]].tolist() == [structure, modifier, head]
