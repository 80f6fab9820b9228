import pytest
from helpers import frequencies, tagged


@pytest.mark.parametrize(
    ("rooms", "passes", "expected"),
    [
        pytest.param(100, None, {"air zorb", "air zorb flim", "air zorb flim room"}, id="under 6 bits"),
        pytest.param(400, 2, {"air zorb", "air zorb flim"}, id="under 3 bits"),
        pytest.param(400, 1, {"air zorb", "flim room"}, id="the last pass has no head start"),
    ],
)
def test_a_weak_pair_waits_while_strong_ones_grow(rooms, passes, expected):
    # "flim room" has 3.5 bits with 100 other rooms and 1.8 with 400; the other pairs have 8.
    corpus = tagged("air/N zorb/N flim/N room/N . " * 4 + "room/N . " * rooms)
    assert set(frequencies(corpus, passes=passes, nested=True)) == expected


def test_the_threshold_applies_to_discounted_pmi():
    corpus = tagged("oil/N pump/N . " * 2, filler=20)  # log2((2 - 1) * 64 / (2 * 2)) = 4
    assert frequencies(corpus, threshold=3.9) == {"oil pump": 2}
    assert frequencies(corpus, threshold=4.1) == {}
    assert frequencies(corpus, threshold=4.1, discount=0) == {"oil pump": 2}


def test_the_head_is_counted_with_its_plural():
    corpus = tagged("oil/N pump/N . " * 2 + "pumps/Ns . " * 6, filler=18)  # log2((2 - 1) * 64 / (2 * 8)) = 2
    assert frequencies(corpus, threshold=1.9) == {"oil pump": 2}
    assert frequencies(corpus, threshold=2.1) == {}
