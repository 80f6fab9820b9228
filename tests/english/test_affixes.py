import pytest

from compound_finder.english.affixes import has_affix, may_be_derived


@pytest.mark.parametrize("parts", ["king dom", "poly math", "out break", "set back", "bed ding"])
def test_an_affix_or_particle_is_no_part(parts):
    assert has_affix(*parts.split())


@pytest.mark.parametrize("parts", ["leader ship", "lords hip", "genera list", "slip page", "real location", "par king"])
def test_a_stem_with_an_affix_may_look_like_two_words(parts):
    assert may_be_derived(*parts.split())


@pytest.mark.parametrize("parts", ["back bone", "watch list", "kick boxing", "red shift", "front page"])
def test_a_compound_is_neither(parts):
    assert not has_affix(*parts.split())
    assert not may_be_derived(*parts.split())
