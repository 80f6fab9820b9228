"""The corpus's own paraphrases of a compound: its head, a preposition or verb, and its modifier."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from compound_finder.core.arrays import Array, ranges
from compound_finder.core.choices import Pattern
from compound_finder.core.errors import OptionError, require
from compound_finder.core.tags import class_of, is_hyphen, is_modifier, is_noun, starts_sentence
from compound_finder.core.words import tidy
from compound_finder.corpus.corpus import Corpus
from compound_finder.corpus.view import ShardView
from compound_finder.discovery.entries import ngrams_of
from compound_finder.discovery.matching import Matches, PhraseIndex
from compound_finder.discovery.phrases import Phrases
from compound_finder.discovery.structure import bracket
from compound_finder.english.linking import LINKING_WORDS
from compound_finder.english.relations import MOST_TOKENS_BETWEEN, POSSESSIVE, letter_of, link_in
from compound_finder.evidence.examples import examples_at
from compound_finder.evidence.settings import ParaphraseSettings

COLUMNS = ["paraphrase", "link", "frequency", "share", "example", "source"]
_BEST_EXAMPLE_CHARACTERS = 100


class _Use(NamedTuple):
    paraphrase: str
    link: str
    example: str
    source: str


def paraphrases_of(corpus: Corpus, query: str, settings: ParaphraseSettings) -> pd.DataFrame:
    """A row for each link, with its commonest wording and a sentence that has it."""
    modifier, head = _sides(corpus, tidy(query))

    def look(view: ShardView) -> list[_Use]:
        heads, modifiers = head.find_in(view), modifier.find_in(view)
        if not len(heads.first) or not len(modifiers.first):
            return []
        return list(_uses(view, *_near_pairs(view, heads, modifiers)))

    uses = pd.DataFrame([use for found in corpus.map(look, "Searching") for use in found], columns=_Use._fields)
    if uses.empty:
        return pd.DataFrame(columns=COLUMNS)
    wording = uses["paraphrase"].str.casefold()
    uses["frequency"] = uses.groupby("link")["link"].transform("size")
    uses["share"] = uses["frequency"] / len(uses)
    uses["wording_uses"] = uses.groupby(["link", wording])["link"].transform("size")
    uses["misfit"] = (uses["example"].str.len() - _BEST_EXAMPLE_CHARACTERS).abs()
    order = ["frequency", "link", "wording_uses", "misfit", "example", "source"]
    uses = uses.sort_values(order, ascending=[name not in ("frequency", "wording_uses") for name in order])
    return uses.drop_duplicates("link")[COLUMNS].iloc[: settings.top].reset_index(drop=True)


def _sides(corpus: Corpus, query: str) -> tuple[PhraseIndex, PhraseIndex]:
    """The modifier and the head, each in either number."""
    require({"the query is empty": bool(query)}, OptionError)
    vocabulary = corpus.vocabulary
    phrase = Phrases.typed([query], vocabulary)
    if phrase.length[0] < 2 or not LINKING_WORDS.isdisjoint(query.split(" ")[1:-1]):
        raise OptionError(f"'{query:.60}' is not a modifier and then a head, as 'olive oil' is")
    split = np.ones(1, np.int64)
    if phrase.length[0] > 2:  # only then is the corpus counted
        split = bracket(ngrams_of(corpus, Pattern.NOUNS), phrase.singular(vocabulary), [query])[1]
    modifier, head = (PhraseIndex(side.singular(vocabulary), vocabulary) for side in phrase.sides(split))
    return modifier, head


def _near_pairs(view: ShardView, heads: Matches, modifiers: Matches) -> tuple[Matches, Matches]:
    """Each head with each modifier shortly after it in its sentence, where both are nouns."""
    heads = heads.where(is_noun(view.tag[heads.last]))
    modifiers = modifiers.where(_ends_a_noun_phrase(view, modifiers.last))
    modifiers = modifiers.where(np.argsort(modifiers.first))
    limit = np.minimum(heads.last + MOST_TOKENS_BETWEEN + 2, view.sentences_around(heads.last)[1])
    start = np.searchsorted(modifiers.first, heads.last + 2)
    count = np.maximum(np.searchsorted(modifiers.first, limit) - start, 0)
    return heads.where(np.repeat(np.arange(len(count)), count)), modifiers.where(ranges(start, count))


def _ends_a_noun_phrase(view: ShardView, last: Array) -> Array:
    """Oil from olive trees says nothing of oil and olives."""
    after = np.minimum(last + 1, len(view.tag) - 1)
    tag, is_owner = view.tag[after], view.word[after] == view.vocabulary.find(POSSESSIVE)
    goes_on = (after > last) & ~starts_sentence(tag) & (is_noun(tag) | is_hyphen(tag) | is_owner)
    return is_noun(view.tag[last]) & ~goes_on


def _uses(view: ShardView, heads: Matches, modifiers: Matches) -> Iterator[_Use]:
    between = zip((heads.last + 1).tolist(), modifiers.first.tolist(), strict=True)
    links = np.array([_link(view, slice(start, stop)) for start, stop in between], object)
    kept = np.flatnonzero(links)
    if not len(kept):
        return
    for link, example in zip(links[kept], examples_at(view, heads.first[kept], modifiers.last[kept]), strict=True):
        yield _Use(example.match, link, example.sentence, example.source)


def _link(view: ShardView, between: slice) -> str:
    """Empty unless these tokens tie the noun before them to the one after."""
    words, tag = [view.vocabulary.words[word].lower() for word in view.word[between].tolist()], view.tag[between]
    start, stop = link_in("".join(map(letter_of, words, class_of(tag).tolist(), is_modifier(tag).tolist())))
    return " ".join(words[start:stop])
