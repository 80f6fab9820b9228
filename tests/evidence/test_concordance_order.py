import random
import re

import pytest
from helpers import tagged

import compound_finder as cf


@pytest.mark.parametrize("width", [10, 1000])
@pytest.mark.parametrize(("side", "step"), [("left", -1), ("right", 1)])
def test_the_top_lines_are_the_first_of_all_in_order(small_shards, side, step, width):
    generator = random.Random(0)
    words = ["a", "an", "And", "oil/N", "pump/N", ","]
    corpus = tagged(*(" ".join(generator.choices(words, k=300)) for _ in range(8)))
    lines = cf.kwic(corpus, "pump", width=width).to_dict("records")
    lines.sort(key=lambda line: re.findall(r"\w+", line[side].lower())[::step])
    for top in 5, None:
        assert cf.kwic(corpus, "pump", width=width, sort=side, top=top).to_dict("records") == lines[:top]
