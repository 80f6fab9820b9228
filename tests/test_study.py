"""The code of docs/study.md, on a corpus in which the answers are known."""

import re
from pathlib import Path

import pytest
from helpers import tagged, topic_word, topical_documents

import compound_finder as cf


def oil_documents():
    """Olives, lamps and oil belong to one topic and snakes to another, but snake oil to a third."""

    def amid(topic, number, phrase):
        a, b, c, d = (f"{topic_word(topic, (number + step) % 12)}/N" for step in range(4))
        return f"{a} and {b} and {phrase} and {c} and {d} ."

    places = {"olive/N": 0, "lamp/N": 0, "oil/N": 0, "olive/N oil/N": 0, "lamp/N oil/N": 0}
    places |= {"snake/N": 1, "snake/N oil/N": 2}
    yield from (amid(topic, number, phrase) for phrase, topic in places.items() for number in range(24))
    yield "the oil/N from olives/Ns . the oil/N for lamps/Ns . the whale/N oil/N ."


def test_the_study_page(tmp_path, monkeypatch):
    page = (Path(__file__).parents[1] / "docs/study.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    with pytest.warns(cf.CompoundFinderWarning, match="rough"):
        cf.embed(tagged(*topical_documents(), *oil_documents(), index="big"), dimensions=20)

    names = {}
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.S)), names)

    assert names["family"][["types", "tokens", "hapaxes"]].tolist() == [4, 73, 1]
    assert names["meanings"]["compound"][0] == "snake oil"
    assert names["links"] == {"olive oil": ["from"], "lamp oil": ["for"], "snake oil": []}
    assert names["foreseen"]["snake oil"] < names["foreseen"]["olive oil"] < 0.999
