"""Measure compound-finder against public gold data. docs/results.md names the files and credits them.

    python scripts/evaluate.py INDEX GOLD_FOLDER

INDEX is a large general corpus. It gives the counts and vectors. evaluate_order.py measures the order of the list.
"""

import argparse
import warnings
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.stats import spearmanr

import compound_finder as cf
from compound_finder.discovery.entries import ngrams_of, typed_phrases
from compound_finder.discovery.structure import bracket
from compound_finder.semantics.compositionality import CompoundParts, similarities
from compound_finder.semantics.cooccurrence import count_cooccurrences
from compound_finder.semantics.settings import MIN_USES
from compound_finder.semantics.vectors import cosine, unit

Row = tuple[str, str, str]


def read(path: Path) -> pd.DataFrame:
    return pd.read_csv(path, sep="\t", keep_default_na=False)


def correlation(gold: pd.Series, values: np.ndarray) -> str:
    covered = ~np.isnan(values)
    return f"{spearmanr(gold[covered], values[covered]).statistic:.3f} on {covered.sum():,} of {len(gold):,}"


def scored(corpus: cf.Corpus, compounds: pd.Series, **options: bool) -> pd.DataFrame:
    return cf.rank(corpus, compounds.unique(), **options).set_index("candidate").loc[compounds]


def ratings(space: cf.Space, name: str, gold: pd.DataFrame) -> Iterator[Row]:
    corpus, projection = space.corpus, space.embedding.projection
    ngrams = ngrams_of(corpus, "nouns")
    phrases = typed_phrases(ngrams, gold["compound"])
    splits = bracket(ngrams, phrases, gold["compound"].tolist())[1]
    comparison = CompoundParts.of(phrases, splits, np.full(len(gold), -1), corpus.vocabulary)
    counted = comparison.count(corpus, projection.contexts, projection.settings.window)
    unreduced = replace(projection, basis=np.eye(len(projection.contexts), dtype=np.float32))
    variants = {
        "compositionality": (comparison, projection),
        "with the compound's own uses left in its parts": (replace(comparison, is_open=splits < 0), projection),
        "with unreduced PPMI": (comparison, unreduced),
    }
    cosines = {
        label: similarities(which, counted, through, corpus.vocabulary)["compositionality"].to_numpy()
        for label, (which, through) in variants.items()
    }
    yield from ((name, label, correlation(gold["rating"], values)) for label, values in cosines.items())
    idiomaticity = scored(corpus, gold["compound"], compositionality=True)["idiomaticity"].to_numpy()
    yield name, "idiomaticity, negated", correlation(gold["rating"], -idiomaticity)
    frequency = np.where(np.isnan(cosines["compositionality"]), np.nan, counted.frequency[comparison.whole])
    yield name, "frequency alone", correlation(gold["rating"], frequency)


def phrase_similarity(space: cf.Space, gold: pd.DataFrame) -> Iterator[Row]:
    projection, ngrams = space.embedding.projection, ngrams_of(space.corpus, "nouns")
    phrases = [*gold["phrase1"], *gold["phrase2"]]
    units = typed_phrases(ngrams, [*phrases, *(phrase.split()[side] for side in (0, 1) for phrase in phrases)])
    first, which = units.distinct()
    counted = count_cooccurrences(space.corpus, units[first], projection.contexts, projection.settings.window)
    vectors = np.where(counted.frequency[:, None] >= MIN_USES, unit(projection(counted.counts)), np.nan)
    observed, modifier, head = vectors[which].reshape(3, 2, len(gold), -1)
    frequency = np.log1p(counted.frequency[which]).reshape(3, 2, -1)[0]
    measures = {
        "observed vectors": cosine(*observed),
        "sum of the parts": cosine(*(modifier + head)),
        "frequency alone (nearness of the logarithms)": -abs(frequency[0] - frequency[1]),
    }
    for label, values in measures.items():
        yield "Mitchell and Lapata", label, correlation(gold["mean_similarity"], values)


def closed_compounds(corpus: cf.Corpus, gold: pd.DataFrame) -> Iterator[Row]:
    rows = scored(corpus, gold["compound"], closed=True, compositionality=True)
    right = rows["structure"].str.lower().to_numpy() == ("[" + gold["modifier"] + " " + gold["head"] + "]").to_numpy()
    yield "LADEC", "split right", f"{right.mean():.1%} of {len(gold):,}"
    yield "LADEC", "compositionality", correlation(gold["rating"], rows["compositionality"].to_numpy())
    frequency = rows["frequency"].where(rows["compositionality"].notna()).to_numpy()
    yield "LADEC", "frequency alone", correlation(gold["rating"], frequency)


def bracketing(corpus: cf.Corpus, gold: pd.DataFrame) -> Iterator[Row]:
    structure, left = scored(corpus, gold["compound"])["structure"].str, gold["branching"].to_numpy() == "left"
    right = np.where(left, structure.startswith("[["), structure.endswith("]]"))
    yield "EWT bracketing", "structure", f"{right.mean():.1%} of {len(gold)}"
    yield "EWT bracketing", "always left", f"{left.mean():.1%} of {len(gold)}"


def evaluate(corpus: cf.Corpus, gold: Path) -> Iterator[Row]:
    space = cf.space_of(corpus)
    for name in "Reddy", "Farahmand":
        yield from ratings(space, name, read(gold / f"ratings-{name.lower()}.tsv"))
    yield from phrase_similarity(space, read(gold / "phrase-similarity.tsv"))
    yield from closed_compounds(corpus, read(gold / "closed-ladec.tsv"))
    yield from bracketing(corpus, read(gold / "bracketing-ewt.tsv"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("index", type=Path)
    parser.add_argument("gold", type=Path)
    options = parser.parse_args()
    warnings.simplefilter("ignore", cf.CompoundFinderWarning)
    print("| Data | Measure | Result |\n|---|---|---|")
    for row in evaluate(cf.Corpus.open(options.index, jobs=-1), options.gold):
        print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
