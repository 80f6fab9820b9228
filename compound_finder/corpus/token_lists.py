"""Texts that a caller has already cut into tokens."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from compound_finder.core.errors import ArgumentError
from compound_finder.corpus.in_memory import check_many


class Sample(NamedTuple):
    text: str  # what the tagger reads
    tokens: list[str] | None = None
    starts: Sequence[int] = ()  # of the tokens in the text


def samples_of(texts: Iterable[str | Sequence[str]]) -> Iterator[Sample]:
    check_many(texts)
    return (Sample(text) if isinstance(text, str) else _of_tokens(n, text) for n, text in enumerate(texts))


def _of_tokens(number: int, given: object) -> Sample:
    tokens = list(given) if isinstance(given, Iterable) and not isinstance(given, bytes | dict) else None
    if tokens is None or not all(isinstance(token, str) for token in tokens):
        raise ArgumentError(f"text {number} must be a string or a list of strings, not {given!r:.80}")
    spaced = [token + " " for token in tokens]
    if "-" in tokens:
        # spaCy and others cut wind-turbine in three.
        for at in range(1, len(tokens) - 1):
            if tokens[at] == "-" and tokens[at - 1][-1:].isalnum() and tokens[at + 1][:1].isalnum():
                spaced[at - 1 : at + 1] = tokens[at - 1 : at + 1]
    return Sample("".join(spaced), tokens, list(accumulate(map(len, spaced), initial=0)))
