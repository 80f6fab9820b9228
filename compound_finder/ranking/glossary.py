"""Which of a glossary's further shapes are rows."""

import numpy as np

from compound_finder.core.arrays import Array, take_or
from compound_finder.corpus.general_ids import general_ids
from compound_finder.discovery import measures
from compound_finder.english.general import general_english
from compound_finder.evidence.short_entries import is_short_form
from compound_finder.ranking.facts import Facts

_LINK_BITS = 3  # above the threshold: a noun's preposition alone makes any such phrase look tight


def glossary_rows(facts: Facts, is_compound: Array) -> Array:
    """Of the entries that are compounds so far, those to list."""
    profile, vocabulary, settings = facts.profile, facts.corpus.vocabulary, facts.settings
    phrases, uses = profile.entries.phrases, profile.usage.frequency
    is_single = phrases.length == 1
    is_linked = ~is_single & (facts.ngrams.entries_of(phrases) < 0) & (profile.entries.solid < 0)
    whole, left, right = facts.pair_counts
    bits = measures.pmi(whole, left, right, vocabulary.total, settings.effective_discount)
    listed = is_compound & (~is_linked | (bits >= settings.threshold + _LINK_BITS))
    # With --closed, a solid word is the row of its compound already.
    listed &= ~(is_single & np.isin(phrases.head, profile.entries.solid))
    listed &= ~is_single | _is_used_as_a_noun(facts)
    listed &= ~is_short_form(profile, vocabulary, listed)
    if settings.nested:
        return listed

    # As among compounds, what only occurs inside one longer row is none itself.
    longer = np.flatnonzero(listed & ~is_single)
    row, place = np.nonzero(phrases.words[longer] >= 0)
    word_inside = np.zeros(len(vocabulary), np.int64)
    np.maximum.at(word_inside, vocabulary.singular[phrases.words[longer][row, place]], uses[longer][row])
    inside = np.where(is_single, take_or(word_inside, phrases.head, 0), 0)
    extended = np.flatnonzero(listed & is_linked)
    shorter = phrases[extended].sides(np.ones_like(extended))[1].rows_in(phrases)
    np.maximum.at(inside, shorter[shorter >= 0], uses[extended][shorter >= 0])
    return listed & ~((is_single | is_linked) & (inside >= uses))


def _is_used_as_a_noun(facts: Facts) -> Array:
    """For single words. One that general English lacks must show it, or it is the name of a program or message."""
    profile, vocabulary = facts.profile, facts.corpus.vocabulary
    word, signs = profile.entries.phrases.head, profile.usage.signs
    is_english = general_english().statistic("as name", general_ids(vocabulary, word), 1) < 0.5
    with_article = signs["after a"] + signs["after the"] + signs["after this"]
    is_counted = (signs["plural"] > 0) | (with_article > signs["modifies"])
    has_inner_capital = np.array([not name[1:].islower() for name in profile.shown], bool)
    is_noun = (is_english | is_counted) & ~has_inner_capital
    return (is_noun | take_or(vocabulary.is_acronym, word, False)) & (signs["standalone"] > 0)
