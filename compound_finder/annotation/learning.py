"""A better order from verdicts. It starts from termhood, and moves only as far as they warrant."""

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit, log_expit, logit

from compound_finder.core.arrays import Array
from compound_finder.ranking.columns import termhood
from compound_finder.ranking.rows import Rows
from compound_finder.ranking.termhood import bundled_model

MIN_VERDICTS = 20
MIN_OF_EACH = 3
# How far each kind of weight may be expected to move, in log odds.
_CUE_SPREAD, _WORD_SPREAD, _LEVEL_SPREAD = 0.03, 0.5, 5.0


def why_not_learn(accepted: Array) -> str | None:
    yes, no = int((accepted == 1).sum()), int((accepted == 0).sum())
    if yes + no < MIN_VERDICTS:
        return f"learning needs at least {MIN_VERDICTS} verdicts of yes or no, and there are {yes + no}"
    if min(yes, no) < MIN_OF_EACH:
        return f"the verdicts are too alike ({yes} yes, {no} no): learning needs at least {MIN_OF_EACH} of each"
    return None


def acceptance_chance(rows: Rows, accepted: Array) -> Array:
    """A logistic regression on the judged rows (`accepted` is NaN for the others), with termhood as its offset."""
    judged = np.flatnonzero(~np.isnan(accepted))
    cues = bundled_model().standardised(rows.facts.cues, rows.entry)
    # Verdicts on the first rows say nothing of values that only the last rows have.
    cues = cues.clip(cues[judged].min(axis=0), cues[judged].max(axis=0)) - cues[judged].mean(axis=0)
    blocks = [np.full((len(rows), 1), _LEVEL_SPREAD), cues * _CUE_SPREAD, _words(rows) * _WORD_SPREAD]
    features = sparse.hstack(list(map(sparse.csr_array, blocks)), format="csr")
    start = logit(termhood(rows).clip(1e-9, 1 - 1e-9))
    seen, sign = features[judged], 2 * accepted[judged] - 1

    def loss(weights: Array) -> tuple[float, Array]:
        margin = sign * (start[judged] + seen @ weights)
        return weights @ weights / 2 - log_expit(margin).sum(), weights - seen.T @ (sign * expit(-margin))

    weights = minimize(loss, np.zeros(features.shape[1]), jac=True, method="L-BFGS-B").x
    return expit(start + features @ weights)


def _words(rows: Rows) -> sparse.csr_array:
    """A column for each word as a head, and one for it as a modifier: a verdict also speaks of the row's family."""
    phrases = rows.entries.phrases
    row, place = np.nonzero(phrases.words >= 0)
    is_head = place == phrases.length[row] - 1
    _, column = np.unique(2 * phrases.words[row, place].astype(np.int64) + is_head, return_inverse=True)
    return sparse.csr_array((np.ones(len(row)), (row, column)), shape=(len(rows), column.max() + 1))
