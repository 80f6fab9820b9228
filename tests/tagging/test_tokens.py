"""Typography is no part of a noun, and what is written as one name stays one."""

import pandas as pd
import pytest
from helpers import FILLER, frequencies

import compound_finder as cf
from compound_finder.core.words import ALL_CAPS_MARK
from compound_finder.tagging.tagger import tag_text


def words(text):
    tokens = tag_text(text)
    return " ".join(tokens.spellings[index].removesuffix(ALL_CAPS_MARK) for index in tokens.spelling)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a valve.[3][4] A pump[7,8], a seal.[note 1]", "a valve . A pump , a seal . [ note 1 ]"),
        ("a barn.4 A shed,5–7 a “hut.”6 3.14 v2.1 CO2", 'a barn . A shed , a " hut . " 3.14 v2.1 CO2'),
        ("a treaty³ and a pact.¹² 4 km² of ¹⁴C", "a treaty and a pact . 4 km2 of 14C"),
        ("an <b>oil</b> \x1b[1;31mpump\x1b[0m <x>", "an oil pump < x >"),
        ("Teflon® and Velcro™, Java(TM) code", "Teflon and Velcro , Java code"),
        (
            "the pilots'll go, a pilotʼs, a pilot´s, a pilot`s",
            "the pilots 'll go , a pilot 's , a pilot 's , a pilot 's",
        ),
        ("a cook&#39;s&nbsp;hat &amp;amp; caf&eacute; R&D;", "a cook 's hat & café R&D ;"),
        ("cost–benefit, 1914–18, a farm—prices", "cost - benefit , 1914 – 18 , a farm — prices"),
        ("TCP/IP, i/o, PL/pgSQL, and/or 1/2", "TCP/IP , i/o , PL/pgSQL , and / or 1/2"),
        ("C#, C/C++, g++ (CD8+) Na+/K+-ATPase a+b #5", "C# , C/C++ , g++ ( CD8+ ) Na+/K+ - ATPase a + b # 5"),
        (
            "hepatitis B. Nurses saw J. Smith and John F. Kennedy in ward C.",
            "hepatitis B . Nurses saw J. Smith and John F. Kennedy in ward C .",
        ),
        ("Appendix A. The work of J. K. Jerome", "Appendix A . The work of J. K. Jerome"),
    ],
)
def test_tokens(text, expected):
    assert words(text) == expected


def test_offsets_lead_back_past_what_was_dropped():
    text = "The caf&eacute;&nbsp;owner™.[2] He lacks vitamin C. The steam–engine³ is old."
    listed = cf.Compounds.load(pd.DataFrame({"compound": ["café owner", "vitamin C", "steam engine"]}))
    assert [span.text for span in listed.spans(text)] == ["caf&eacute;&nbsp;owner", "vitamin C", "steam–engine"]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("We fixed the TCP/IP stack. ", {"TCP/IP stack": 3}),
        ("They studied the E. coli strain. ", {"E. coli strain": 3}),
        ("Ask the sales team example.com/help today. ", {"sales team": 3}),
        ("He filled a 40 gallon drum. We saw two oil pumps. ", {"oil pumps": 3}),
        ("He saw the 2008 film festival and the 2nd oil pump. ", {"film festival": 3, "oil pump": 3}),
        ("It is a 23rd century problem, or a 4th century BC temple. ", {}),
        ("We used the BC register. ", {"BC register": 3}),
    ],
)
def test_compounds(sentence, expected):
    assert frequencies(cf.Corpus.from_texts([sentence * 3, FILLER])) == expected


@pytest.mark.parametrize("query", ["I/O", "i/o error", "C++ compiler", "CD4+ cell", "E. coli", "blood–brain barrier"])
def test_a_query_is_cut_as_the_text_is(query):
    text = "An I/O error hit the C++ compiler. CD4+ cells meet E. coli at the blood-brain barrier."
    assert len(cf.kwic(cf.Corpus.from_texts([text]), query)) == 1
