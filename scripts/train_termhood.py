"""Train the model of termhood on textbooks' terms, and on Wikipedia's rows against half of WordNet.

    python scripts/train_termhood.py --books textbook-terms/* --wikipedia INDEX ARTICLES.jsonl.xz --wordnet NOUNS.txt

A book is a folder with text.jsonl.xz and terms.tsv. docs/model-card.md names the data of the bundled model.
"""

import argparse
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from termhood_data import LABELS, book_rows, wikipedia_rows

import compound_finder as cf
from compound_finder.core.archive import pack
from compound_finder.ranking.termhood import MODEL, TermhoodModel

NETWORKS, UNITS, EPOCHS, PENALTY = 4, 48, 10, 1.0


def fit(rows: pd.DataFrame) -> TermhoodModel:
    """The mean log odds of a few networks, which is itself one network with all their units."""
    names = [name for name in rows if name not in LABELS]
    cues = rows[names].to_numpy(np.float32)
    mean, scale = cues.mean(axis=0), np.maximum(cues.std(axis=0), 0.05)
    networks = [
        MLPClassifier(
            UNITS,
            alpha=PENALTY,
            batch_size=min(512, len(rows)),
            max_iter=EPOCHS,
            learning_rate_init=2e-3,
            random_state=seed,
        )
        for seed in range(NETWORKS)
    ]
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # stopping early is meant
        for network in networks:
            network.fit((cues - mean) / scale, rows["is_term"])
    return TermhoodModel(
        names,
        np.stack([cues.min(axis=0), cues.max(axis=0)]),
        mean,
        scale,
        np.hstack([each.coefs_[0] for each in networks]),
        np.concatenate([each.intercepts_[0] for each in networks]),
        np.concatenate([each.coefs_[1][:, 0] for each in networks]) / NETWORKS,
        np.mean([each.intercepts_[1] for each in networks], axis=0),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--books", type=Path, nargs="+", required=True)
    parser.add_argument("--wikipedia", type=Path, nargs=2, required=True, metavar=("INDEX", "ARTICLES"))
    parser.add_argument("--wordnet", type=Path, required=True, help="its nouns of several words, one a line")
    parser.add_argument("--output", type=Path, default=MODEL)
    options = parser.parse_args()
    warnings.simplefilter("ignore", cf.CompoundFinderWarning)
    lists = [rows for book in options.books for rows in book_rows(book)]
    rows = pd.concat([*lists, *wikipedia_rows(*options.wikipedia, options.wordnet)], ignore_index=True)
    options.output.write_bytes(pack(fit(rows).members()))
    print(f"{len(rows):,} rows of {rows['list'].nunique()} lists, of which {rows['is_term'].sum():,} are terms")


if __name__ == "__main__":
    main()
