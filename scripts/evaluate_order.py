"""Compare orders of the same rows against gold terms. docs/results.md names the files and credits them.

    python scripts/evaluate_order.py INDEX GOLD_FOLDER

INDEX is a large general corpus. Its rows are measured against WordNet, and it is the reference for keyness.
"""

import argparse
import warnings
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from gold_terms import is_held_out, loose, terms_in
from sklearn.metrics import average_precision_score

import compound_finder as cf

ORDERS = ["termhood", "score", "pmi", "llr", "c_value", "keyness"]
TOP = 300


def c_value(rows: pd.DataFrame) -> pd.Series:
    """Frantzi, Ananiadou and Mima 2000: uses, less the mean uses of the longer rows that contain it, by log length."""
    words = [tuple(loose(compound).split()) for compound in rows["compound"]]
    containing = defaultdict(list)
    for longer, uses in zip(words, rows["frequency"], strict=True):
        inner = {longer[start:stop] for start in range(len(longer)) for stop in range(start + 2, len(longer) + 1)}
        for part in inner - {longer}:
            containing[part].append(uses)
    nested = [np.mean(containing.get(each, [0])) for each in words]
    return np.log2(list(map(len, words))) * (rows["frequency"] - nested)


def domains(gold: Path) -> Iterator[tuple[str, cf.Corpus, set[str]]]:
    for folder in sorted((gold / "acter").iterdir()):
        yield f"ACTER {folder.name}", cf.Corpus.from_paths(folder / "texts"), terms_in(folder / "terms.txt")
    for folder in sorted((gold / "textbook-terms").iterdir()):
        yield f"Textbook: {folder.name}", cf.Corpus.from_paths(folder / "text.jsonl.xz"), terms_in(folder / "terms.tsv")


def show(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def compare_orders(general: cf.Corpus, gold: Path) -> None:
    show("Data", *ORDERS)
    for name, corpus, terms in domains(gold):
        rows = cf.discover(corpus, pattern="terms", reference=general).to_frame()
        rows["c_value"] = c_value(rows)
        show(name, *(len(set(rows.nlargest(TOP, order)["compound"].map(loose)) & terms) for order in ORDERS))
    rows = cf.discover(general, min_count=5).to_frame()
    rows["c_value"] = c_value(rows)
    rows = rows[(rows["parts"] == 2) & rows["compound"].map(is_held_out)]
    is_term = rows["compound"].map(loose).isin(terms_in(gold / "wordnet-multiword-nouns.txt"))
    show("WordNet", *(f"{average_precision_score(is_term, rows[order].fillna(0)):.3f}" for order in ORDERS[:-1]), "")


def measure_glossary(gold: Path) -> None:
    show("Domain", "Rows", "Precision", "Recall", "F1")
    for folder in sorted((gold / "acter").iterdir()):
        terms = terms_in(folder / "terms.txt")
        listed = list(cf.discover(cf.Corpus.from_paths(folder / "texts"), pattern="glossary"))
        for size in 500, 1000, len(listed):
            found = set(map(loose, listed[:size]))
            right = len(found & terms)
            figures = right / len(found), right / len(terms), 2 * right / (len(found) + len(terms))
            show(folder.name, size, *(f"{figure:.2f}" for figure in figures))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("index", type=Path)
    parser.add_argument("gold", type=Path)
    options = parser.parse_args()
    warnings.simplefilter("ignore", cf.CompoundFinderWarning)
    compare_orders(cf.Corpus.open(options.index, jobs=-1), options.gold)
    measure_glossary(options.gold)


if __name__ == "__main__":
    main()
