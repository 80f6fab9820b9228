import pandas as pd
import pytest

import compound_finder as cf
from compound_finder.semantics.compositionality import fit_baseline, idiomaticity


def measured(*rows):
    return pd.DataFrame(rows, columns=["compositionality", "uses", "documents"]).assign(rarer_part=500)


def test_idiomaticity_is_the_shortfall_shrunk_by_documents():
    baseline = fit_baseline(measured(*[(0.6, uses, 3) for uses in (4, 40, 400)]))
    scored = idiomaticity(measured((0.6, 99, 30), (0.2, 99, 30), (0.2, 99, 10), (0.8, 99, 90)), baseline)
    assert scored == pytest.approx([0, 0.4 * 30 / 60, 0.4 * 10 / 40, -0.2 * 90 / 120], abs=1e-4)


def test_a_low_cosine_is_usual_for_a_rare_compound():
    baseline = fit_baseline(measured(*[(0.3, 4, 4), (0.8, 400, 30)] * 20))
    scored = idiomaticity(measured((0.3, 4, 4), (0.3, 400, 30)), baseline)
    assert scored == pytest.approx([0, 0.5 * 30 / 60], abs=0.01)


def test_a_list_has_idiomaticity_on_both_sides_of_zero(space):
    scored = cf.discover(space.corpus, compositionality=True).to_frame()["idiomaticity"]
    assert scored.min() < 0 < scored.max()
