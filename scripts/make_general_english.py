"""Make the table of general English from the index of a large general corpus.

    compound-finder index wikipedia/ oanc.jsonl.xz -o general
    python scripts/make_general_english.py general

docs/model-card.md names the texts of the bundled table, and docs/method.md its statistics.
"""

import argparse
from pathlib import Path

import numpy as np

import compound_finder as cf
from compound_finder.core.archive import narrow, pack
from compound_finder.core.arrays import Array, following, number_strings, pair_keys, previous, split_keys, tally
from compound_finder.core.tags import PLURAL, WordClass, class_of, is_hyphen
from compound_finder.corpus.uses import Use
from compound_finder.corpus.view import ShardView
from compound_finder.discovery.measures import pmi
from compound_finder.discovery.word_pairs import WordPairs, modifier_pairs
from compound_finder.english.general import TABLE, PairUses, key_of

PRIOR_USES = 5  # draws the shares and means of rare words toward nothing


def context_counts(corpus: cf.Corpus) -> dict[str, Array]:
    """For each word of the vocabulary: its documents, and its uses in some places."""
    vocabulary = corpus.vocabulary
    is_year = vocabulary.among(map(str, range(1000, 2100)))
    is_numeral = vocabulary.among(vocabulary.between("0", ":"))  # ordinals are tagged as adjectives
    of = vocabulary.find("of")
    is_article = vocabulary.among(["a", "an", "the"])

    def look(view: ShardView) -> dict[str, Array]:
        word, tag = view.word, view.tag
        first, _ = modifier_pairs(tag)
        before = first - 1 - is_hyphen(tag[first - 1])
        after_amount = ((class_of(tag[before]) == WordClass.NUMBER) | is_numeral[word[before]]) & ~is_year[word[before]]
        in_document = pair_keys(view.document_at(np.arange(len(word))), vocabulary.singular[word])
        return {
            "documents": split_keys(np.unique(in_document))[1],
            "after amount": word[first[after_amount]],
            "after article": vocabulary.singular[word[previous(is_article[word])]],
            "before of": vocabulary.singular[word[following(word == of) & (class_of(tag) == WordClass.NOUN)]],
            "plural": vocabulary.singular[word[tag & PLURAL > 0]],
        }

    counts: dict[str, Array] = {}
    for found in corpus.map(look, "Counting"):
        for name, words in found.items():
            counts[name] = counts.get(name, 0) + np.bincount(words, minlength=len(vocabulary))
    return counts


def make_table(corpus: cf.Corpus, least_word_uses: int, least_pair_uses: int) -> dict[str, object]:
    vocabulary = corpus.vocabulary
    key, words = number_strings(list(map(key_of, vocabulary.words)))

    def by_key(values: Array, of: Array = key) -> Array:
        return np.bincount(of, values, len(words))

    def share(some: Array, of_all: Array) -> Array:
        return some / (of_all + PRIOR_USES)

    found = WordPairs.of(corpus)
    pair_key, pair = np.unique(pair_keys(*(key[side] for side in split_keys(found.key))), return_inverse=True)
    counts = PairUses(*(tally(pair, column, len(pair_key)) for column in found.counts))
    modifier, head = split_keys(pair_key)
    uses, with_plural = by_key(vocabulary.count), by_key(vocabulary.head_count)
    bits = np.nan_to_num(pmi(counts.uses, uses[modifier], with_plural[head], vocabulary.total))
    as_modifier, as_head = by_key(counts.uses, modifier), by_key(counts.uses, head)
    context = {name: by_key(values) for name, values in context_counts(corpus).items()}
    shares = {
        "as adjective": share(by_key(vocabulary.uses[:, Use.ADJECTIVE]), uses),
        "as verb": share(by_key(vocabulary.uses[:, Use.VERB]), uses),
        "as name": share(by_key(vocabulary.uses[:, [Use.NAME, Use.PLURAL_NAME]].sum(axis=1)), uses),
        "as modifier": share(as_modifier, uses),
        "as head": share(as_head, with_plural),
        "as plural": share(context["plural"], with_plural),
        "after article": share(context["after article"], with_plural),
        "before of": share(context["before of"], with_plural),
        "after amount": share(context["after amount"], as_modifier),
        "spread": share(context["documents"], with_plural),
        "modifier's pmi": share(by_key(bits * counts.uses, modifier), as_modifier),
        "head's pmi": share(by_key(bits * counts.uses, head), as_head),
    }
    numbers = {
        "uses": uses,
        "uses with plural": with_plural,
        "modifier's partners": np.bincount(modifier, minlength=len(words)),
        "head's partners": np.bincount(head, minlength=len(words)),
    }

    is_kept = (with_plural >= least_word_uses) & (by_key(vocabulary.is_lexical) > 0)
    new_id = np.cumsum(is_kept) - 1
    common = is_kept[modifier] & is_kept[head] & (counts.uses >= least_pair_uses)
    return {
        "header": {"total": vocabulary.total, "statistics": [*numbers, *shares]},
        "words": "\n".join(word for word, kept in zip(words, is_kept.tolist(), strict=True) if kept),
        **{f"word {name}": narrow(values[is_kept].astype(np.int64)) for name, values in numbers.items()},
        **{f"word {name}": values[is_kept].round(2).astype(np.float16) for name, values in shares.items()},
        "modifier": narrow(new_id[modifier[common]]),
        "head": narrow(new_id[head[common]]),
        **{name: narrow(column[common]) for name, column in counts._asdict().items()},
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("index", type=Path)
    parser.add_argument("--output", type=Path, default=TABLE)
    parser.add_argument("--word-uses", type=int, default=10, help="that a word needs")
    parser.add_argument("--pair-uses", type=int, default=4, help="that a pair needs")
    options = parser.parse_args()
    table = make_table(cf.Corpus.open(options.index, jobs=-1), options.word_uses, options.pair_uses)
    options.output.write_bytes(pack(table))
    print(f"{len(table['word uses']):,} words, {len(table['uses']):,} pairs, {options.output.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
