"""The words around a word or compound, and the compounds that it is part of."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from compound_finder.core.arrays import Array, place_in_run, positions_in, ranges, take_or
from compound_finder.core.choices import Pattern
from compound_finder.core.errors import OptionError
from compound_finder.core.tags import WordClass, class_of
from compound_finder.corpus.corpus import Corpus
from compound_finder.corpus.fields import groups_of, in_order
from compound_finder.corpus.view import ShardView
from compound_finder.discovery.matching import Matches, query_index
from compound_finder.discovery.measures import pmi
from compound_finder.discovery.sequence_finder import SequenceFinder
from compound_finder.evidence.breakdown import check_groups
from compound_finder.evidence.settings import CollocateSettings

COLUMNS = ["collocate", "word_class", "side", "frequency", "pmi", "score"]
_CLASS_NAMES = np.array([word_class.name.lower() for word_class in WordClass], object)
_TOKENS_A_WORD = 4  # how far to look for each word of the window, with punctuation between
_LEFT, _RIGHT, _HEADS, _MODIFIES = range(4)
_SIDES = np.array(["left", "right", "as head", "as modifier"], object)
_MOST_GROUPS = 200
_KEY = ["side", "word", "word_class"]


def collocates_of(corpus: Corpus, query: str, settings: CollocateSettings, by: str | None) -> pd.DataFrame:
    """Each word within `window` words in the same sentence, and each noun that forms a compound with the query.

    PMI is divided by the size of the window, so that 0 is chance however wide that is.
    """
    vocabulary, window, min_count = corpus.vocabulary, settings.window, settings.min_count
    index = query_index(query, vocabulary)
    finder = SequenceFinder(vocabulary, Pattern.NOUNS)

    def look(view: ShardView) -> tuple[int, dict[str, Array]]:
        found = index.find_in(view)
        if not len(found.first):
            return 0, {}
        tokens = [*_windows(view, found, window), *_partners(view, found, finder)]
        token, side = np.concatenate(tokens), np.repeat(np.arange(4, dtype=np.int8), list(map(len, tokens)))
        word, word_class = view.word[token], np.where(side > _RIGHT, WordClass.NOUN, class_of(view.tag[token]))
        as_singular = (word_class == WordClass.NOUN) & (side != _HEADS)
        uses = {"side": side, "word": np.where(as_singular, vocabulary.singular[word], word)}
        uses |= {"word_class": word_class.astype(np.int8), "spelled": word}
        if by:
            group, names = groups_of(view, by)
            uses["group"] = np.array(names, object)[group[view.piece_at(token)]]
        return len(found.first), uses

    results = [result for result in corpus.map(look, "Searching") if result[0]]
    if not results:
        return pd.DataFrame(columns=COLUMNS)
    uses = pd.DataFrame({name: np.concatenate([each[name] for _, each in results]) for name in results[0][1]})
    uses["is_singular"] = uses["spelled"] == uses["word"]
    rows = uses.groupby(_KEY).agg(frequency=("word", "size"), seen=("is_singular", "max"), spelled=("spelled", "min"))
    rows = rows[rows["frequency"] >= min_count]
    side, word, word_class = (rows.index.get_level_values(name).to_numpy() for name in _KEY)

    is_compound = side > _RIGHT
    own = np.where(
        (word_class == WordClass.NOUN) & (side != _HEADS), vocabulary.head_count[word], vocabulary.count[word]
    )
    counts = rows["frequency"].to_numpy(), sum(n for n, _ in results) * np.where(is_compound, 1, window), own
    shapes = ["{}", "{}", "{} {query}", "{query} {}"]
    attested = np.where(rows["seen"], word, rows["spelled"]).tolist()
    frame = pd.DataFrame(
        {
            "collocate": [
                shapes[s].format(vocabulary.words[w], query=query) for s, w in zip(side, attested, strict=True)
            ],
            "word_class": np.where(is_compound, "compound", _CLASS_NAMES[word_class]),
            "side": _SIDES[side],
            "frequency": counts[0],
            "pmi": pmi(*counts, vocabulary.total),
            "score": counts[0] * pmi(*counts, vocabulary.total, min_count / 2),
        },
        index=rows.index,
    )
    if by:
        check_groups(corpus, by, set(uses["group"]))
        frame = frame.join(_by_group(uses, by))
    return frame.sort_values("score", ascending=False, kind="stable", ignore_index=True)


def _by_group(uses: pd.DataFrame, by: str) -> pd.DataFrame:
    if uses["group"].nunique() > _MOST_GROUPS:
        raise OptionError(f"`by='{by}'` gives over {_MOST_GROUPS} columns: use `compound-finder kwic --by`")
    counts = uses.groupby([*_KEY, "group"]).size().unstack(fill_value=0)
    return counts[in_order(counts.columns)].add_prefix("in ")


def _windows(view: ShardView, found: Matches, window: int) -> Iterator[Array]:
    start, stop = view.sentences_around(found.first)
    for edge, remaining, step in (found.first, found.first - start, -1), (found.last, stop - 1 - found.last, 1):
        reach = np.minimum(remaining, window * _TOKENS_A_WORD)
        match = np.repeat(np.arange(len(edge)), reach)
        token = edge[match] + step * ranges(np.ones_like(reach), reach)
        is_word = view.vocabulary.is_word[view.word[token]]
        yield token[is_word][place_in_run(match[is_word]) < window]


def _partners(view: ShardView, found: Matches, finder: SequenceFinder) -> Iterator[Array]:
    """The common nouns just before, and just after, a match within a noun sequence."""
    start, stop = view.sentences_around(found.first)
    start, first = np.unique(start, return_index=True)
    nearby = ranges(start, stop[first] - start)
    sequences, token, _ = finder(view.word[nearby], view.tag[nearby])
    token = nearby[token]
    first, last = positions_in(token, found.first), positions_in(token, found.last)
    inside = (first >= 0) & (last >= 0) & (take_or(sequences.remaining, first, 0) > last - first)
    first, last = first[inside], last[inside]
    for exists, shift, partner in (~sequences.opens[first], 1, first - 1), (sequences.remaining[last] > 1, 0, last + 1):
        span = first[exists] - shift, (last - first)[exists] + 2
        kept = sequences.is_whole(*span) & sequences.is_on_pattern(*span) & sequences.can_stand_alone(*span)
        yield token[partner[exists][kept]]
