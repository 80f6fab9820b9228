"""What verdicts say about a list: precision and agreement."""

from itertools import combinations

import numpy as np
import pandas as pd

from compound_finder.core.arrays import Array

_RANK_BANDS = [0, 25, 50, 100, 250, 500, 1000, 2500, 10_000, 100_000, np.inf]


def precision_by_rank(ranks: Array, accepted: Array, last_rank: int) -> pd.DataFrame:
    """Unsure and tied rows are counted, but left out of the precision."""
    band = np.searchsorted(_RANK_BANDS, ranks)
    rows = []
    for each in np.unique(band).tolist():
        inside = accepted[band == each]
        yes, no = int((inside == 1).sum()), int((inside == 0).sum())
        label = f"{_RANK_BANDS[each - 1] + 1:,}-{int(min(_RANK_BANDS[each], last_rank)):,}"
        rows.append((label, yes, no, len(inside) - yes - no, yes / (yes + no) if yes + no else np.nan))
    return pd.DataFrame(rows, columns=["ranks", "yes", "no", "unsure", "precision"])


def cohens_kappa(first: Array, second: Array) -> float:
    """NaN if both judges gave one and the same verdict throughout, which chance alone explains."""
    from sklearn.metrics import cohen_kappa_score

    return float(cohen_kappa_score(first, second)) if len({*first, *second}) > 1 else np.nan


def agreement(verdicts: pd.DataFrame) -> pd.DataFrame:
    """For each two judges, on the compounds that both judged."""
    rows = []
    for first, second in combinations(verdicts.columns, 2):
        a, b = verdicts[[first, second]].dropna().to_numpy().T
        if len(a):
            rows.append((first, second, len(a), float((a == b).mean()), cohens_kappa(a, b)))
    return pd.DataFrame(rows, columns=["judge", "other_judge", "both_judged", "agreed", "kappa"])
