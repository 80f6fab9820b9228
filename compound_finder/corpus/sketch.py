"""A few numbers by which a corpus is known again after edits, moves and new releases."""

import re
import zlib
from typing import TypedDict

import numpy as np

from compound_finder.corpus.corpus import Corpus
from compound_finder.corpus.view import ShardView

_SIZE = 128
_SENTENCE_END = re.compile(r"[.?!]\s+|\n\s*\n")
_SHORTEST_SENTENCE = 12  # characters; shorter ones are alike in any two texts


class Sketch(TypedDict):
    hashes: list[int]  # the smallest hashes of the distinct sentences, in order
    sentences: int  # how many those are; an estimate if they are more than the hashes


def sketch_of(corpus: Corpus) -> Sketch:
    """From the text alone. Browsers store it, so the way it is made must not change."""

    def smallest(view: ShardView) -> list[int]:
        sentences = (" ".join(each.split()) for each in _SENTENCE_END.split(view.text + "\n\n"))
        hashes = [zlib.crc32(each.encode()) for each in sentences if len(each) >= _SHORTEST_SENTENCE]
        return np.unique(hashes)[:_SIZE].tolist()

    hashes = sorted(set().union(*corpus.map(smallest, "Sketching the corpus")))[:_SIZE]
    sentences = len(hashes) if len(hashes) < _SIZE else round((_SIZE - 1) * 2**32 / hashes[-1])
    return Sketch(hashes=hashes, sentences=max(sentences, len(hashes)))
