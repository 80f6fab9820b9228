"""Corpora with tags written out, so that a retrained tagger breaks only its own tests."""

import io
import random
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pandas as pd
import spacy
from spacy.tokens import Doc

import compound_finder as cf

SAMPLE = Path(__file__).parents[1] / "resources/sample.txt"
FILLER = "It was very late, and they were too tired to argue.\n\n" * 100
_TAGS = {"N": "NN", "Ns": "NNS", "P": "NNP", "Ps": "NNPS", "A": "JJ", "V": "VB", "#": "CD", "": "DT"}


@cache
def _vocab():
    return spacy.blank("en").vocab


def doc(text):
    """From "the apple/N trees/Ns grew/V ."; a lone hyphen joins its neighbours."""
    words, tags = zip(*(item.partition("/")[::2] for item in text.split()), strict=True)
    spaces = [word != "-" and after not in "-.," for word, after in zip(words, [*words[1:], "."], strict=True)]
    starts = [before == "." for before in [".", *words[:-1]]]
    # One marked modifier makes the tags say which words modify; without any, adjacency does.
    morphs = ["Modifier=Yes" * tag.endswith("+") for tag in tags]
    penn = [_TAGS[tag.rstrip("+")] for tag in tags]
    return Doc(_vocab(), list(words), spaces, tags=penn, morphs=morphs, sent_starts=starts)


def tagged(*texts, filler=500, **options):
    return cf.Corpus.from_docs(map(doc, [*texts, "so it goes . " * filler + "."]), **options)


def frequencies(corpus, **options):
    frame = cf.discover(corpus, **options).to_frame()
    assert frame["compound"].is_unique
    return dict(zip(frame["compound"], frame["frequency"], strict=True))


def texts_of(*paths, **options):
    return [marked.text for marked in cf.mark(cf.Corpus.from_paths(paths, **options), [])]


def topic_word(topic, number):
    return f"{'bcdfghjk'[topic]}o{'lmnpqrstvwxz'[number]}a{'bcdfghjk'[topic]}"


def topical_documents(seed=0):
    """Eight topics with twelve nouns each. Compounds are used in their parts' topic, but for one idiom."""
    generator = random.Random(seed)
    for number in range(400):
        topic, sentences = number % 8, []
        for _ in range(10):
            words = [f"{topic_word(topic, generator.randrange(12))}/N" for _ in range(4)]
            first = generator.randrange(8)
            phrase = f"{topic_word(topic, first)}/N {topic_word(topic, first + generator.choice([1, 2]))}/N"
            if topic == 7 and generator.random() < 0.3:
                phrase = f"{topic_word(0, 11)}/N {topic_word(1, 11)}/N"
            sentences.append(" and ".join([*words[:2], phrase, *words[2:]]) + " .")
        yield " ".join(sentences)


IDIOM = f"{topic_word(0, 11)} {topic_word(1, 11)}"
LITERAL = f"{topic_word(2, 0)} {topic_word(2, 1)}"


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def table(self):
        assert self.status == 0, self.err
        return pd.read_csv(io.StringIO(self.out), sep="\t", keep_default_na=False, na_values=[""])

    def failed_with(self, *fragments):
        """One line that has all the fragments, and a non-zero exit."""
        assert self.status != 0
        assert len(self.err.splitlines()) == 1, self.err
        return all(str(fragment) in self.err for fragment in fragments)
