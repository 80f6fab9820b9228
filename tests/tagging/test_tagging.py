"""The tests that depend on the trained weights."""

import json
import os
import subprocess
import sys
import textwrap

import numpy as np
import pytest
import spacy
from helpers import FILLER, SAMPLE, frequencies
from hypothesis import given
from hypothesis import strategies as st

import compound_finder as cf
from compound_finder.core.words import ALL_CAPS_MARK, normalise
from compound_finder.tagging import bundled
from compound_finder.tagging.models import BUNDLED_PIPELINE
from compound_finder.tagging.tagger import tag_text

AWKWARD = (
    "Dr. O'Neil cannot (won't!) pay $3.50 for e-mail/x-ray tubes…see https://a.example/b?c=1, e.g. U.S.\n"
    "GENERAL SAFETY\n\nﬁre\xa0en\xadgines & cafe\u0301s—well--no. user_account _stress_ 1,000 km² "
    "a tur-\nbine \u200b.\n"
)


def rows(tokens):
    spellings = [tokens.spellings[index] for index in tokens.spelling]
    return set(zip(spellings, tokens.start.tolist(), tokens.end.tolist(), tokens.tag.tolist(), strict=True))


def test_the_tuned_path_agrees_with_nlp_pipe():
    prose = SAMPLE.read_text("utf-8")
    text = AWKWARD + prose + prose.upper() + textwrap.fill(prose.lower())
    tuned, plain = rows(tag_text(text)), rows(tag_text(text, str(BUNDLED_PIPELINE)))
    assert len(tuned & plain) >= 0.999 * len(tuned | plain) > 7000


def test_tags_do_not_depend_on_the_place_in_a_block():
    text = SAMPLE.read_text("utf-8")
    alone = tag_text(text).tag
    assert np.array_equal(tag_text("Some other words here. " * 31 + "\n\n" + text).tag[-len(alone) :], alone)


@given(
    st.text(st.characters(codec="utf-8"))
    | st.lists(st.sampled_from([*"aB-\n\r .'\xad\u0301ﬁ\x1c", "bine"])).map("".join)
)
def test_tokens_of_any_text_lie_in_order_within_it(text):
    for tokens in tag_text(text), tag_text(text, str(BUNDLED_PIPELINE)):
        assert (tokens.start < tokens.end).all()
        assert (np.diff(tokens.start) >= 0).all()
        assert tokens.end.max(initial=0) <= len(text)


def test_offsets_refer_to_the_original():
    tokens = tag_text(AWKWARD)
    written = {spelling.removesuffix(ALL_CAPS_MARK): AWKWARD[start:end] for spelling, start, end, _ in rows(tokens)}
    assert written.pop("turbine") == "tur-\nbine"
    assert (written["fire"], written["engines"]) == ("ﬁre", "en\xadgines")
    assert all(normalise(original) == spelling for spelling, original in written.items())


def test_the_pipeline_is_small_and_holds_no_corpus_strings():
    assert sum(path.stat().st_size for path in BUNDLED_PIPELINE.rglob("*")) < 10_000_000
    strings = set(json.loads((BUNDLED_PIPELINE / "vocab/strings.json").read_text("utf-8")))
    assert len(strings) < 2000
    assert not strings & {"government", "water", "London"}


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("We painted the garden shed. ", {"garden shed": 3}),
        ("They sold the house yesterday. ", {}),
        ("She gave the children money. ", {}),
        ("They gave the dog food. ", {}),
        ("Bring salt and a spoon. ", {}),
        ("The parking lot was full. He is parking cars. ", {"parking lot": 3}),
        ("We flew to San Diego with Peter Brown. ", {}),
        ("It had to cross the railway\nbridge twice. ", {"railway bridge": 3}),
        ("They had to mend the roof\n\ntiles were missing. ", {}),
        ("hammer\nchisel\nspanner\n", {}),
        ("Send it to my e-mail address, or send an e-mail. ", {"e-mail address": 3}),
        ("Change file_name and the file name. ", {"file name": 3}),
        ("He left the army—soldiers were scarce. ", {}),
    ],
)
def test_real_sentences(sentence, expected):
    assert frequencies(cf.Corpus.from_texts([sentence * 3, FILLER])) == expected


def test_headings_join_their_entry():
    corpus = cf.Corpus.from_texts(["The train ticket was lost.\n\nTrain Tickets\n\nTRAIN TICKETS\n\n", FILLER])
    assert frequencies(corpus) == {"train ticket": 3}


def test_another_pipeline_is_really_used(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("attribute_ruler").add([[{"LOWER": {"IN": ["very", "late"]}}]], {"POS": "NOUN"})
    nlp.to_disk(tmp_path / "odd")
    assert frequencies(cf.Corpus.from_texts([FILLER], model=str(tmp_path / "odd"))) == {"very late": 100}


def test_a_missing_or_tagless_pipeline_is_named(tmp_path):
    spacy.blank("en").to_disk(tmp_path / "blank")
    with pytest.raises(cf.CompoundFinderError, match="no part-of-speech tags"):
        cf.Corpus.from_texts([FILLER], model=str(tmp_path / "blank"))
    with pytest.raises(cf.CompoundFinderError, match="en_no_such_model is neither"):
        cf.Corpus.from_texts([FILLER], model="en_no_such_model")


def test_the_runtime_keeps_no_identifier_for_telemetry(tmp_path):
    unset = ("ORT_DISABLE_TELEMETRY", "XDG_CACHE_HOME", "CI")
    environment = {name: value for name, value in os.environ.items() if name not in unset} | {"HOME": str(tmp_path)}
    code = "from compound_finder.tagging.tagger import tag_text; tag_text('A wind farm.')"
    subprocess.run([sys.executable, "-c", code], env=environment, check=True)
    assert list(tmp_path.iterdir()) == []


def test_tokens_do_not_depend_on_what_was_tagged_before(monkeypatch):
    text = AWKWARD + SAMPLE.read_text("utf-8")
    tagger = bundled.BundledTagger()
    fresh = rows(tagger.tag(text))
    tagger = bundled.BundledTagger()
    tagger.tag(text[::-1] + text[len(text) // 2 :])
    assert rows(tagger.tag(text)) == fresh
    monkeypatch.setattr(bundled, "_REMEMBERED_CHUNKS", 10)
    assert rows(tagger.tag(text)) == fresh
