"""Measure which closed compounds `extract --closed` finds, against LADEC.

    python scripts/evaluate_closed.py INDEX GOLD_FOLDER

LADEC lacks many compounds, so it gives recall but no precision. For that, random samples are printed to be judged.
"""

import argparse
import warnings
from pathlib import Path

import pandas as pd

import compound_finder as cf
from compound_finder.discovery.settings import Settings
from compound_finder.ranking.closed import closed_entries

MIN_USES = 20
SAMPLE = 200


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("index", type=Path)
    parser.add_argument("gold", type=Path)
    options = parser.parse_args()
    warnings.simplefilter("ignore", cf.CompoundFinderWarning)
    corpus = cf.Corpus.open(options.index)
    vocabulary, entries = corpus.vocabulary, closed_entries(corpus, Settings())
    found = pd.DataFrame({"word": entries.solid, "parts": entries.parts, "uses": vocabulary.head_count[entries.solid]})

    gold = pd.read_csv(options.gold / "closed-ladec.tsv", sep="\t", keep_default_na=False)
    gold["word"] = gold["compound"].map(vocabulary.find_written)
    gold = gold[(gold["word"] >= 0) & (vocabulary.head_count[gold["word"]] >= MIN_USES)]
    opaque = gold[gold["rating"] <= gold["rating"].quantile(0.25)]
    for label, words in (f"words with {MIN_USES} uses", gold["word"]), ("their most opaque quarter", opaque["word"]):
        print(f"Recall of {label}: {words.isin(found['word']).mean():.1%} of {len(words):,}")

    for label, rows in found.groupby(found["uses"].ge(MIN_USES).map({True: "at least", False: "under"})):
        sample = rows["parts"].sample(min(SAMPLE, len(rows)), random_state=2)
        print(f"\n{len(sample)} of the {len(rows):,} found with {label} {MIN_USES} uses:\n{', '.join(sample)}")


if __name__ == "__main__":
    main()
