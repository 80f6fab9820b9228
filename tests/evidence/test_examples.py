import pytest
from helpers import doc, tagged

import compound_finder as cf
from compound_finder.annotation.report import rows_to_report
from compound_finder.discovery.settings import Settings
from compound_finder.ranking.settings import Ranking

PLAIN = "We mended/V the rotor/N blade/N in the shed before noon ."


def example_among(*sentences):
    return cf.rank(tagged(*sentences), ["rotor blade"])["example"][0]


@pytest.mark.parametrize(
    "defining",
    [
        "A rotor/N blade/N is/V a wing , long , thin , that turns/V about a hub .",
        "A rotor/N blade/N ( RB ) is/V an arm of the hub .",
        "In turbines , rotor/N blade/N refers/V to the wing , or vane .",
        "Each wing , or vane , is/V called/V a rotor/N blade/N .",
        'Each wing is/V known/V as the " rotor/N blade/N " .',
    ],
)
def test_a_defining_sentence_beats_a_plainer_one(defining):
    assert example_among(PLAIN, defining) == doc(defining).text


@pytest.mark.parametrize(
    "poor",
    [
        "A rotor/N blade/N is/V a wing that turns/V about a hub",
        "a rotor/N blade/N is/V a wing that turns/V about a hub .",
        "A rotor/N blade/N is/V a ... that turns/V about a hub .",
        "The rotor/N blade/N of the old mill on the hill .",
        "Returns/V the rotor/N blade/N to its place in the shed .",
        "The size of a rotor/N blade/N is/V a limit of 2/# or 3/# for us .",
        "Such an end is/V called/V a rotor/N blade/N tip/N by some of us .",
        "A steel/N rotor/N blade/N is/V a wing that turns/V about a hub .",
    ],
)
def test_a_plain_sentence_beats_what_is_broken_or_about_something_else(poor):
    plain = PLAIN.replace("shed", "shed ,")
    assert example_among(poor, plain) == doc(plain).text


def test_a_sentence_is_given_once_at_its_best_use():
    twice = "Unlike a rotor/N blade/N tip/N , a rotor/N blade/N is/V a whole wing ."
    rows = rows_to_report(tagged(twice, PLAIN, twice), Settings(), Ranking(rank_by="frequency", top=1))
    assert [each.after for each in rows.examples[0]] == [" is a whole wing.", " in the shed before noon."]
