"""However a text was saved, it gives the clean text's list."""

import gzip
import unicodedata

import pytest
from helpers import FILLER, SAMPLE, frequencies, texts_of
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import compound_finder as cf
from compound_finder.core import limits
from compound_finder.corpus import indexing
from compound_finder.files import decoding
from compound_finder.reading.formats import READERS

CLEAN = SAMPLE.read_text("utf-8") + "\nThe café owner’s wife left. We met the café owner.\n"
COLUMNS = ["compound", "structure", "frequency", "standalone", "score", "forms", "example"]


def listing(path, **options):
    return cf.discover(cf.Corpus.from_paths([path], **options)).to_frame()[COLUMNS].to_dict("records")


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode("cp1252"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("wind ", "wind\xa0").replace("oil ", "oil\u2009 "),
        lambda text: text.replace("turbine", "tur\xadbine"),
        lambda text: text.replace("fi", "ﬁ").replace("fl", "ﬂ"),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace("sand filter", "sand fil-\nter"),
    ],
    ids=["bom", "utf-16", "windows", "old-mac", "spaces", "soft-hyphens", "ligatures", "decomposed", "broken-words"],
)
def test_same_list(write, saved):
    assert listing(write("saved.txt", saved(CLEAN))) == listing(write("clean.txt", CLEAN))


def test_symbols_in_utf8_are_not_taken_for_windows_text(write):
    assert texts_of(write("a.txt", "€5 ©")) == ["€5 ©"]


def test_other_encodings_need_the_option(write):
    path = write("a.txt", "The oil pump failed.".encode("utf-16-le"))
    with pytest.raises(cf.CompoundFinderError, match=r"a\.txt.*`encoding`"):
        texts_of(path)
    assert texts_of(path, encoding="utf-16-le") == ["The oil pump failed."]


def test_blocks_are_decoded_each_on_its_own_and_rejoined(write, monkeypatch):
    monkeypatch.setattr(decoding, "BLOCK_BYTES", 500)
    assert texts_of(write("a.txt", CLEAN.encode("cp1252"))) == [CLEAN]


def test_lines_become_documents(write):
    corpus = cf.Corpus.from_paths([write("a.txt", "They had to mend the oil\npump again.\n" * 3)], lines=True)
    assert (corpus.document_count, frequencies(corpus)) == (6, {})


def test_a_record_past_the_limit_is_refused(write, monkeypatch):
    monkeypatch.setattr(decoding, "BLOCK_BYTES", 100)
    monkeypatch.setattr(decoding, "MAX_RECORD_BYTES", 1000)
    assert texts_of(write("short.txt", "word\n" * 1000)) == ["word\n" * 1000]
    for name in "long.txt", "long.html":
        with pytest.raises(cf.CompoundFinderError, match="past the limit"):
            texts_of(write(name, "word " * 1000))


def test_an_archive_that_unpacks_too_far_is_refused(write, monkeypatch):
    monkeypatch.setattr(limits, "EXPANSION_ALLOWANCE_BYTES", 1000)
    monkeypatch.setattr(decoding, "BLOCK_BYTES", 100)
    monkeypatch.setattr(indexing, "name_for", None)  # nothing may get as far as a shard
    with pytest.raises(cf.CompoundFinderError, match="unpack it first"):
        texts_of(write("a.txt.gz", gzip.compress(b"a b\n" * 10**7)))


def test_an_overlong_word_is_skipped(write):
    text = f"The oil pump failed. The {'x' * 5000} pump failed. " * 3 + FILLER
    with pytest.warns(cf.CompoundFinderWarning, match="200 characters: 3"):
        assert frequencies(cf.Corpus.from_paths([write("a.txt", text)])) == {"oil pump": 3}


def test_text_that_is_not_english_is_pointed_out(write):
    german = write("de.txt", "Die Ölpumpe ist gestern ausgefallen, und niemand konnte sie rechtzeitig reparieren. " * 5)
    word_list = write("list.txt", "bolt\nwasher\nbracket\nspanner\nhammer\nchisel\n" * 5)
    with pytest.warns(cf.CompoundFinderWarning, match="not English"):
        assert cf.Corpus.from_paths([german, word_list, SAMPLE]).report.not_english == [str(german)]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("suffix", sorted(READERS))
@settings(max_examples=12, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(text=st.text() | st.lists(st.sampled_from([*'<>{}[]",;\t\n\r:-&#1 ', "text", "<p>", "\\ud800"])).map("".join))
def test_any_text_is_read_or_refused_by_name(write, suffix, text):
    path = write(f"a{suffix}", text)
    try:
        words = cf.Corpus.from_paths([path]).word_count
    except cf.CompoundFinderError as error:
        assert str(error).startswith(str(path))
        assert "\n" not in str(error)
    else:
        assert words <= 20 * len(text)
