"""Parsed text as training examples for the bundled tagger: words with the labels that it is to give them."""

import lzma
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import spacy
from spacy.tokens import DocBin

from compound_finder.core.words import normalise

MODIFYING = ["POS=NOUN", "Number=Plur|POS=NOUN", "POS=PROPN", "Number=Plur|POS=PROPN", "POS=ADJ", "POS=VERB"]
OTHERS = ["ADV", "ADP", "DET", "PRON", "NUM", "AUX", "CCONJ", "PART", "PUNCT", "X"]
LABELS = [*MODIFYING, *(f"Modifier=Yes|{label}" for label in MODIFYING), *(f"POS={pos}" for pos in OTHERS)]
LABEL_ID = {label: number for number, label in enumerate(LABELS)}
# Teachers and treebank disagree on these, and nothing here depends on them.
MERGED = {"SCONJ": "ADP", "SYM": "PUNCT", "INTJ": "X", "SPACE": "X"}
NOUNS = ("NOUN", "PROPN")
NOUN_LABELS = [number for number, label in enumerate(LABELS) if label.endswith("NOUN")]


class ParsedWord(NamedTuple):
    text: str
    pos: str
    penn: str
    relation: str
    head: int


class LabelledWord(NamedTuple):
    text: str
    label: int
    penn: str


Example = list[LabelledWord]  # a sentence, a heading or a short passage


def make_example(words: list[ParsedWord]) -> Example:
    labelled = []
    for index, (text, pos, penn, relation, head) in enumerate(words):
        pos = MERGED.get(pos, pos)
        before_noun = head > index and words[head].pos in NOUNS
        if penn == "VBG" and relation == "compound" and before_noun:
            pos = "NOUN"
        modifier = head > index and relation == "compound" and pos in NOUNS
        modifier |= before_noun and relation in ("compound", "amod", "nmod")
        # The treebank hangs a name from its first word, the teachers from its last.
        modifier |= pos == "PROPN" and index + 1 < len(words) and words[index + 1].relation == "flat"
        label = "Number=Plur|" * (pos in NOUNS and penn in ("NNS", "NNPS")) + f"POS={pos}"
        label = "Modifier=Yes|" * (modifier and label in MODIFYING) + label
        labelled.append(LabelledWord(sys.intern(normalise(text) or "-"), LABEL_ID[label], sys.intern(penn)))
    return labelled


def teacher_parses(folders: list[Path]) -> Iterator[list[ParsedWord]]:
    vocab = spacy.blank("en").vocab
    for path in sorted(path for folder in folders for path in folder.glob("*.spacy")):
        for doc in DocBin().from_disk(path).get_docs(vocab):
            yield [ParsedWord(t.text, t.pos_, t.tag_, t.dep_, t.head.i) for t in doc]


def treebank_parses(path: Path) -> Iterator[list[ParsedWord]]:
    for sentence in lzma.decompress(path.read_bytes()).decode().strip().split("\n\n"):
        rows = [line.split("\t") for line in sentence.split("\n") if re.match(r"\d+\t", line)]
        yield [ParsedWord(row[1], row[3], row[4], row[7], int(row[6]) - 1) for row in rows]
