"""The numbers that termhood is learned from. An entry's cues never depend on which other entries there are."""

import numpy as np

from compound_finder.core.arrays import Array, take_or
from compound_finder.corpus.corpus import Corpus
from compound_finder.corpus.general_ids import general_ids
from compound_finder.corpus.uses import Use
from compound_finder.discovery import measures
from compound_finder.discovery.entries import word_pairs_of
from compound_finder.english.general import general_english
from compound_finder.english.linking import LINKING_PREPOSITIONS, TERM_PREPOSITIONS
from compound_finder.evidence.profile import Profile
from compound_finder.evidence.usage import Usage

Cues = dict[str, Array]

_COUNTS = ["uses with plural", "modifier's partners", "head's partners"]
_PRIOR_USES = 1  # keeps two uses from vouching for a share of 100%


def cues_of(corpus: Corpus, profile: Profile, pair_counts: Array) -> Cues:
    phrases = profile.entries.phrases
    vocabulary, rows = corpus.vocabulary, np.arange(len(phrases))
    head_place = phrases.head_places(vocabulary)
    has_preposition = head_place < phrases.length - 1
    head = phrases.words[rows, head_place]
    modifier = np.where(has_preposition, phrases.head, phrases.words[:, 0])
    second = phrases.words[:, min(1, phrases.words.shape[1] - 1)]
    before_last = np.where(phrases.length > 1, phrases.words[rows, np.maximum(phrases.length - 2, 0)], -1)
    shape = {
        "words": np.minimum(phrases.length, 5),
        "one word": phrases.length == 1,
        "three or more": phrases.length > 2,
        "right": profile.split < phrases.length - 1,
        "preposition": has_preposition,
        "particle": take_or(vocabulary.among(TERM_PREPOSITIONS - LINKING_PREPOSITIONS), phrases.words, False).any(
            axis=1
        ),
        "possessive": take_or(vocabulary.among(["'s"]), phrases.words, False).any(axis=1),
    }
    groups = {
        "": _of_uses(corpus, profile.usage, pair_counts),
        "shape: ": shape,
        "spelling: ": _of_spelling(corpus, profile),
        "modifier: ": _of_word(corpus, modifier),
        "head: ": _of_word(corpus, head),
        "first pair: ": _of_pair(corpus, phrases.words[:, 0], second),
        "last pair: ": _of_pair(corpus, before_last, phrases.head),
    }
    return {
        prefix + name: np.nan_to_num(np.broadcast_to(values, len(phrases)).astype(np.float32))
        for prefix, group in groups.items()
        for name, values in group.items()
    }


def _of_uses(corpus: Corpus, usage: Usage, pair_counts: Array) -> Cues:
    uses, words, documents = np.maximum(usage.frequency, 1), max(corpus.word_count, 1), max(corpus.document_count, 1)
    # A sentence on every page, or a template, counts once.
    fresh = np.maximum(np.minimum(usage.contexts, usage.surroundings), 1)
    left, right = np.maximum(pair_counts[1:], 1)
    documents_by_chance = documents * (1 - (1 - 1 / documents) ** uses)
    return {
        "corpus words": np.log(words),
        "corpus documents": np.log(documents),
        "uses": np.log(fresh),
        "uses in ten thousand": np.log1p(fresh * 1e4 / words),
        "few uses": 1 / fresh,
        "fresh share": fresh / uses,
        "fresh surroundings": usage.surroundings / uses,
        "spread": usage.documents / documents_by_chance,
        "documents": np.log1p(np.minimum(usage.documents, fresh)),
        "pmi": measures.pmi(pair_counts[0], left, right, words),
        "score": np.log1p(np.fmax(fresh * measures.pmi(fresh, left, right, words, 1), 0)),
        "share of left side": np.log(fresh / left),
        "share of right side": np.log(fresh / right),
        "capitalised": usage.forms.capitalised,
        "first capitalised": usage.forms.first_capitalised,
        "never in running text": np.isnan(usage.forms.capitalised),
        **{name: np.sqrt(shown / (uses + _PRIOR_USES)) for name, shown in usage.signs.items()},
    }


def _of_spelling(corpus: Corpus, profile: Profile) -> Cues:
    general, phrases, usage = general_english(), profile.entries.phrases, profile.usage
    first, last = (general_ids(corpus.vocabulary, word) for word in (phrases.words[:, 0], phrases.head))
    capitals = np.array([name[:1].isupper() and name.rpartition(" ")[2].istitle() for name in profile.shown], bool)
    is_given_name = (general.statistic("as name", first) > 0.7) & (general.statistic("after article", first) < 0.1)
    both_names = np.minimum(general.statistic("as name", first, 1), general.statistic("as name", last, 1)) > 0.5
    takes_article = 3 * (usage.signs["after the"] + usage.signs["after a"]) > usage.frequency
    return {
        "capitals": capitals,
        "person": capitals & (phrases.length > 1) & (is_given_name | both_names) & ~takes_article,
    }


def _of_word(corpus: Corpus, word: Array) -> Cues:
    vocabulary, general = corpus.vocabulary, general_english()
    there = general_ids(vocabulary, word)
    uses = take_or(vocabulary.head_count, word, 0) + 1
    as_modifier, as_head = (take_or(partners, word, 0) for partners in word_pairs_of(corpus).partners)
    per_million_there = (general.statistic("uses with plural", there) + 5) * 1e6 / general.total
    keyness = np.log(uses * 1e6 / max(corpus.word_count, 1) / per_million_there)
    own_uses = take_or(vocabulary.count, word, 0) + 1
    return {
        "uses": np.log(uses),
        "keyness": keyness,
        "weight in the field": np.log1p(uses * np.maximum(keyness, 0)),
        "partners": np.log1p(as_modifier + as_head),
        "modifier's partners": as_modifier / uses,
        "head's partners": as_head / uses,
        "as adjective": take_or(vocabulary.uses[:, Use.ADJECTIVE], word, 0) / own_uses,
        "as verb": take_or(vocabulary.uses[:, Use.VERB], word, 0) / own_uses,
        "letters": np.log1p(take_or(vocabulary.length, word, 0)),
        "one or two letters": take_or(vocabulary.length, word, 0) < 3,
        "acronym": take_or(vocabulary.is_acronym, word, False),
        "not in general English": there < 0,
        **{f"general {name}": np.log1p(general.statistic(name, there)) for name in _COUNTS},
        **{
            f"general {name}": general.statistic(name, there)
            for name in general.statistics
            if name not in [*_COUNTS, "uses"]
        },
    }


def _of_pair(corpus: Corpus, modifier: Array, noun: Array) -> Cues:
    found = word_pairs_of(corpus).uses_of(modifier, noun)
    return {"alone": np.log1p(found.alone), "unmodified": found.unmodified / (found.uses + _PRIOR_USES)}
