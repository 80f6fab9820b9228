import pytest
from helpers import tagged

import compound_finder as cf


def links(text, query="olive oil"):
    frame = cf.paraphrases(tagged(text), query)
    return dict(zip(frame["link"], frame["frequency"], strict=True))


def test_each_link_has_its_count_commonest_wording_and_example():
    corpus = tagged(
        "we sell/V oil/N from olives/Ns . we sell/V oil/N from olives/Ns . some oils/Ns from the ripe/A olive/N .",
        "an oil/N made/V from olives/Ns .",
    )
    assert cf.paraphrases(corpus, "Olive-Oils").iloc[:, :5].to_numpy().tolist() == [
        ["oil from olives", "from", 3, 0.75, "we sell oil from olives."],
        ["oil made from olives", "made from", 1, 0.25, "an oil made from olives."],
    ]
    assert cf.paraphrases(corpus, "olive oil", top=1)["share"].tolist() == [0.75]


@pytest.mark.parametrize(
    ("text", "link"),
    [
        ("oil/N , which comes/V from their olives/Ns .", "comes from"),
        ("oil/N that contains/V olives/Ns .", "contains"),
        ("oil/N for frying/V the olives/Ns .", "for frying"),
        ("oil/N from pressed/V+ olives/Ns .", "from"),
    ],
)
def test_the_link_is_the_verb_and_prepositions(text, link):
    assert links(text) == {link: 1}


@pytest.mark.parametrize(
    "text",
    [
        "olives/Ns for oil/N .",
        "oil/N and olives/Ns .",
        "oil/N . from olives/Ns .",
        "oil/N from olive/N trees/Ns .",
        "oil/N from seeds/Ns of olives/Ns .",
        "oil/N that contains/V no olives/Ns .",
        "we oil/V with olives/Ns .",
        "oil/N from seeds/Ns .",
    ],
)
def test_what_is_no_paraphrase(text):
    assert links(text) == {}


def test_a_longer_compound_is_split_by_its_structure():
    text = "the fire/N engine/N . " * 5 + "a fire/N engine/N of the city/N . the city/N engine/N . " * 5
    assert links(text, "city fire engine") == {"of": 5}


def test_the_command(command, write):
    text = write("a.txt", "They sell an oil that is usually made from ripe olives.")
    assert command("paraphrases", text, "olive oil").table[["paraphrase", "link", "source"]].to_numpy().tolist() == [
        ["oil that is usually made from ripe olives", "made from", "a.txt"]
    ]
    assert "never links" in command("paraphrases", text, "walrus oil").err


@pytest.mark.parametrize("query", ["oil", "oil of olives"])
def test_the_query_must_be_a_compound(command, sample_index, query):
    assert command("paraphrases", sample_index, query).failed_with("is not a modifier and then a head")
