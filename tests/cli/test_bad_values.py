import pytest

import compound_finder as cf
from compound_finder.semantics.settings import VectorSettings

HUGE = 10**400


@pytest.mark.parametrize(
    ("words", "option", "value", "complaint"),
    [
        (["extract"], "--jobs", 1025, "from 1 to 1,024"),
        (["extract"], "--jobs", HUGE, "too many digits"),
        (["extract"], "--passes", HUGE, "from 1 to 1,000"),
        (["extract"], "--min-count", HUGE, "too many digits"),
        (["extract"], "--threshold", "nan", "finite"),
        (["kwic", "pump"], "--width", 1001, "from 0 to 1,000"),
        (["collocates", "pump"], "--window", 101, "from 1 to 100"),
        (["embed"], "--window", 26, "from 1 to 25"),
        (["embed"], "--dimensions", 601, "from 2 to 600"),
        (["embed"], "--contexts", 50_001, "from 10 to 50,000"),
        (["embed"], "--rows", 500_001, "from 10 to 500,000"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_value_past_its_limit_gives_one_line_and_status_2(command, sample_index, words, option, value, complaint):
    outcome = command(words[0], sample_index, *words[1:], option, value)
    assert outcome.failed_with(option, complaint)
    assert outcome.status == 2


def test_stored_settings_may_lie_outside_the_limits():
    settings = VectorSettings.restored({"dimensions": 5000, "smoothing": 0.001})
    assert (settings.dimensions, settings.smoothing, settings.window) == (5000, 0.001, 5)
    with pytest.raises(cf.CompoundFinderError, match="whole number"):
        VectorSettings.restored({"dimensions": "many"})


@pytest.mark.parametrize("name", ["kwic", "collocates", "neighbours"])
def test_a_lone_surrogate_in_a_query_gives_one_line(command, topical_index, name):
    assert command(name, topical_index, "oil \udcff").failed_with(r"'oil \udcff' is not valid Unicode")


def test_a_lone_surrogate_in_a_candidate_is_refused(sample):
    with pytest.raises(cf.CompoundFinderError, match="not valid Unicode"):
        cf.rank(sample, ["oil pump", "oil \ud800"])
