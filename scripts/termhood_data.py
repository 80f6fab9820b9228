"""Labelled rows to train termhood on, from corpora of many sizes."""

import json
import lzma
import random
from collections.abc import Callable, Iterator
from pathlib import Path

import pandas as pd
from gold_terms import is_held_out, loose, terms_in

import compound_finder as cf
from compound_finder.core.choices import Pattern
from compound_finder.discovery.settings import Settings
from compound_finder.ranking.listing import discovered_rows
from compound_finder.ranking.settings import Ranking

PATTERNS = [Pattern.GLOSSARY, Pattern.NOUNS]  # a glossary has the rows of the other patterns too
BOOK_PARTS = [(1, 1), (4, 4), (16, 6), (100, 3)]  # into how many parts to cut a book, and how many of them to use
ARTICLES = [20, 200, 2000]
LABELS = ["compound", "is_term", "group", "list"]  # the columns that are no cues
MOST_ROWS = 60_000  # of one list


def texts_in(path: Path) -> list[str]:
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line)["text"] for line in lines]


def labelled(
    corpus: cf.Corpus,
    terms: set[str],
    may_use: Callable[[str], bool],
    group: str,
    name: str,
    patterns: list[Pattern] = PATTERNS,
) -> Iterator[pd.DataFrame]:
    for pattern in patterns:
        rows = discovered_rows(corpus, Settings(pattern=pattern), Ranking(rank_by="score"))
        frame = pd.DataFrame({cue: rows.pick(values) for cue, values in rows.facts.cues.items()})
        frame["compound"] = rows.pick(rows.facts.profile.shown)
        frame = frame[frame["compound"].map(may_use).to_numpy(bool)]
        if len(frame) > MOST_ROWS:  # the long tail is all much alike
            head = MOST_ROWS * 2 // 3
            frame = pd.concat([frame[:head], frame[head:].sample(MOST_ROWS - head, random_state=0)])
        # Indexes and WordNet have people too, who are no terms.
        is_term = frame["compound"].map(loose).isin(terms).to_numpy() & (frame["spelling: person"] == 0)
        yield frame.assign(is_term=is_term, group=group, list=f"{name} {pattern}")


def book_rows(folder: Path) -> Iterator[pd.DataFrame]:
    texts, terms, generator = texts_in(folder / "text.jsonl.xz"), terms_in(folder / "terms.tsv"), random.Random(0)
    for parts, used in BOOK_PARTS:
        for part in generator.sample(range(parts), used):
            chosen = texts[len(texts) * part // parts : len(texts) * (part + 1) // parts]
            # A manual often comes as a single file.
            corpus = cf.Corpus.from_texts(["\n\n".join(chosen)] if part % 2 else chosen)
            yield from labelled(corpus, terms, lambda _: True, folder.name, f"{folder.name} {part + 1}/{parts}")


def has_wordnet_label(compound: str) -> bool:
    """The list has no single words."""
    return " " in loose(compound) and not is_held_out(compound)


def wikipedia_rows(index: Path, articles: Path, wordnet: Path) -> Iterator[pd.DataFrame]:
    terms, texts = terms_in(wordnet), texts_in(articles)
    corpora = {"all": cf.Corpus.open(index, jobs=-1)} | {
        str(n): cf.Corpus.from_texts(texts[:n], jobs=-1) for n in ARTICLES
    }
    for name in list(corpora):
        yield from labelled(
            corpora.pop(name),
            terms,
            has_wordnet_label,
            "wikipedia",
            f"wikipedia {name}",
            [Pattern.TERMS, Pattern.NOUNS] if name == "all" else PATTERNS,
        )
