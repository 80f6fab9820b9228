import numpy as np
import pytest

import compound_finder as cf
from compound_finder.discovery.entries import Entries, ngrams_of
from compound_finder.discovery.phrases import Phrases
from compound_finder.english.short_forms import short_form_of
from compound_finder.evidence.profile import Profile
from compound_finder.evidence.short_entries import is_short_form


def abbreviations(text, *candidates):
    frame = cf.rank(cf.Corpus.from_texts([text]), list(candidates))
    found = dict(zip(frame["candidate"], frame["abbreviation"], strict=True))
    return [found[each] for each in candidates]


@pytest.mark.parametrize(
    "definition",
    [
        "write-ahead log (WAL)",
        "write-ahead logs (WALs)",
        "write-ahead log (or WAL)",
        "write-ahead log (WAL; see below)",
        '"write-ahead log" (the "WAL")',
        "WAL (write-ahead log)",
        "WALs (or write-ahead logs)",
        "write-ahead log (WL), write-ahead log (WAL) and write-ahead log (WAL)",
    ],
)
def test_only_the_exact_long_form_has_the_short_form(definition):
    text = f"It keeps a wide {definition} on disk."
    assert abbreviations(text, "write-ahead log", "ahead log", "wide write-ahead log") == ["WAL", None, None]


@pytest.mark.parametrize(
    ("long", "short", "before", "expected"),
    [
        ("messenger RNA", "mRNA", "", "mRNA"),
        ("revolutions per minute", "rpm", "", "rpm"),
        ("extensible markup language", "XML", "", "XML"),
        ("electrocardiogram", "ECG", "", "ECG"),
        ("American Automobile Association", "AAA", "the", "AAA"),
        ("Automobile Association", "AAA", "the American", None),
        ("shared memory segment", "SM", "", None),
        ("table name", "table", "", None),
        ("target node", "tan", "", None),
    ],
)
def test_letters_must_fit(long, short, before, expected):
    assert short_form_of(long, short, before) == expected


def test_a_short_form_is_told_from_an_ordinary_word():
    text = "We use a computer aided test (CAT), red blood cells (RBCs) and information technology (IT). "
    corpus = cf.Corpus.from_texts([text + "A cat sat on it, and the WAL grew. " * 5])
    typed = ["computer aided test", "red blood cell", "information technology", "RBCs", "IT", "it", "cat", "WAL"]
    entries = Entries.open(Phrases.typed(typed, corpus.vocabulary).singular(corpus.vocabulary), typed)
    profile = Profile.of(corpus, ngrams_of(corpus, "terms"), entries)

    def short_forms(listed):
        return np.array(typed)[is_short_form(profile, corpus.vocabulary, np.isin(typed, listed))].tolist()

    assert short_forms(typed) == ["RBCs", "IT"]
    assert short_forms(["information technology"]) == ["IT"]
