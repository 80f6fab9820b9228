"""Measure how the vocabulary and the table of distinct noun sequences grow with a corpus, and fit Heaps' law.

    python scripts/measure_growth.py INDEX

One pass over the shards, in their order. Words are told apart as they are in the whole index.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

import compound_finder as cf
from compound_finder.core.arrays import RowCounter
from compound_finder.discovery.counting import rows_by_length
from compound_finder.discovery.sequence_finder import SequenceFinder
from compound_finder.discovery.settings import Settings

STEPS = [5e6, 10e6, 20e6, 30e6, 40e6, 50e6]
TARGET = 10**10


def sizes(corpus: cf.Corpus) -> Iterator[dict[str, int]]:
    """At the first shard that reaches each step, and at the end."""
    vocabulary = corpus.vocabulary
    finder = SequenceFinder(vocabulary, Settings().pattern)
    is_seen = np.zeros(len(vocabulary), bool)
    counters: dict[int, RowCounter] = defaultdict(RowCounter)
    words, steps = 0, [step for step in STEPS if step < corpus.word_count] + [corpus.word_count]
    for view in corpus.map(lambda view: view, "Measuring"):
        words += int(vocabulary.is_word[view.word].sum())
        is_seen[view.word] = True
        for rows in rows_by_length(finder, view)[0]:
            counters[rows.shape[1]].add(rows)
        if steps and words >= steps[0]:
            steps = [step for step in steps if step > words]
            tables = [counter.result()[0] for counter in counters.values()]
            yield {
                "words": words,
                "vocabulary": int(is_seen.sum()),
                "sequences": sum(map(len, tables)),
                "words in sequences": sum(table.size for table in tables),
            }


def fit(table: pd.DataFrame) -> pd.DataFrame:
    """For each column, size = factor * words ** exponent, by least squares on the logarithms."""
    words, fits = table.index.to_numpy(), {}
    for name, size in table.items():
        exponent, intercept = np.polyfit(np.log(words), np.log(size), 1)
        factor, slopes = np.exp(intercept), np.diff(np.log(size)) / np.diff(np.log(words))
        fits[name] = {
            "factor": factor,
            "exponent": exponent,
            "exponent of first step": slopes[0],
            "exponent of last step": slopes[-1],
            "worst error, %": 100 * np.abs(factor * words**exponent / size - 1).max(),
            f"millions at {TARGET:,}": factor * TARGET**exponent / 1e6,
        }
    return pd.DataFrame(fits)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("index", type=Path)
    table = pd.DataFrame(sizes(cf.Corpus.open(parser.parse_args().index))).set_index("words")
    if len(table) < 2:
        parser.error(f"a curve needs an index of over {STEPS[0]:,.0f} words")
    print(table.to_string(), fit(table).round(3).to_string(), sep="\n\n")


if __name__ == "__main__":
    main()
