"""A word as its character n-grams, composed two at a time until one vector is left."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, partial

import numpy as np
import pandas as pd

from compound_finder.core.arrays import Array
from compound_finder.core.errors import require
from compound_finder.core.limits import MAX_WORD_CHARACTERS
from compound_finder.core.words import normalise
from compound_finder.semantics.ranks import rank_summary, split_rows
from compound_finder.semantics.saved_model import SavedModel
from compound_finder.semantics.training import BATCH, Backprop, Weights, dropout_mask, random_matrix, sum_by_row, train
from compound_finder.semantics.vectors import Vectors, cosine

GRAM = 4
SUM = "sum"
ORDERS = (SUM, "left-to-right", "balanced", "best-first")
DEFAULT_ORDER = "left-to-right"
MIN_WORDS = 100
_MOST_WORDS = 100_000  # word2vec files list the commonest first
_HIDDEN = 256
_UNKNOWN = 0  # the row of every n-gram that training did not see
_GRAM_DROPOUT = 0.15

Tree = str | tuple["Tree", "Tree"]


def grams(word: str) -> list[str]:
    return [word[start : start + GRAM] for start in range(max(len(word) - GRAM + 1, 1))]


def forward(
    order: str, weights: Weights, ids: Array, generator: np.random.Generator | None = None, merges: list | None = None
) -> tuple[Array, Backprop]:
    """Compose words of equally many n-grams by f(a, b) = a + b + W relu(V[a; b] + c), so it starts as the sum.

    Nodes are numbered leaves first. Each merge's two nodes are appended to `merges`.
    """
    if generator is not None:
        ids = np.where(generator.random(ids.shape) < _GRAM_DROPOUT, _UNKNOWN, ids)
    (count, leaves), table = ids.shape, weights["grams"]
    if order == SUM:
        return table[ids].sum(axis=1), lambda d: {
            "grams": sum_by_row(ids.ravel(), d.repeat(leaves, axis=0), len(table))
        }

    word = np.arange(count)
    nodes = np.empty((count, 2 * leaves - 1, table.shape[1]), table.dtype)
    nodes[:, :leaves] = table[ids]
    alive, steps, last = np.tile(np.arange(leaves), (count, 1)), [], np.full(count, -1)
    for node in range(leaves, 2 * leaves - 1):
        last = _next_pair(order, nodes, alive, last)
        left, right = alive[word, last], alive[word, last + 1]
        a, b = nodes[word, left], nodes[word, right]
        inputs = np.hstack([a, b])
        before = inputs @ weights["V"] + weights["c"]
        gate = (before > 0) * dropout_mask(before.shape, 0.2, generator)
        nodes[:, node] = a + b + (before * gate) @ weights["W"]
        steps.append((node, left, right, inputs, before * gate, gate))
        alive[word, last] = node
        alive = alive[np.arange(alive.shape[1]) != last[:, None] + 1].reshape(count, -1)
    if merges is not None:
        merges += [(left, right) for _, left, right, *_ in steps]

    def backprop(d_output: Array) -> Weights:
        gradients = {key: np.zeros_like(weights[key]) for key in ("V", "c", "W")}
        d_nodes = np.empty_like(nodes)
        d_nodes[:, -1] = d_output
        for node, left, right, inputs, hidden, gate in reversed(steps):
            d_node = d_nodes[:, node]
            d_before = d_node @ weights["W"].T * gate
            gradients["W"] += hidden.T @ d_node
            gradients["V"] += inputs.T @ d_before
            gradients["c"] += d_before.sum(axis=0)
            d_left, d_right = np.hsplit(d_before @ weights["V"].T, 2)
            d_nodes[word, left], d_nodes[word, right] = d_node + d_left, d_node + d_right
        return gradients | {"grams": sum_by_row(ids.ravel(), d_nodes[:, :leaves].reshape(ids.size, -1), len(table))}

    return nodes[:, -1], backprop


def _next_pair(order: str, nodes: Array, alive: Array, last: Array) -> Array:
    """For each word, the place among its remaining nodes of the left one of the next two to compose."""
    if order == "best-first":
        vectors = nodes[np.arange(len(alive))[:, None], alive]
        return cosine(vectors[:, :-1], vectors[:, 1:]).argmax(axis=1)
    if order == "balanced":  # sweep from left to right, again and again
        return np.where(last + 2 < alive.shape[1], last + 1, 0)
    return np.zeros_like(last)


class SubwordModel(SavedModel):
    """Gives any string a vector. Its name is its order of composition."""

    kind = "subword model"

    def vector(self, word: str) -> Array:
        return self.vectors([word])[0]

    def vectors(self, words: Sequence[str]) -> Array:
        composed = np.zeros((len(words), self.weights["grams"].shape[1]), np.float32)
        for rows, ids in _batches(list(map(self._ids, words))):
            composed[rows] = forward(self.name, self.weights, ids)[0]
        return composed

    def tree(self, word: str) -> Tree:
        """The n-grams as nested pairs, in the order in which they are composed."""
        merges: list[tuple[Array, Array]] = []
        # A sum is the same in any order.
        order, weights = (self.name, self.weights) if self.name != SUM else (ORDERS[1], _fresh_cell(self.weights))
        forward(order, weights, np.array([self._ids(word)]), merges=merges)
        nodes: list[Tree] = [*grams(normalise(word))]
        for left, right in merges:
            nodes.append((nodes[left[0]], nodes[right[0]]))
        return nodes[-1]

    def _ids(self, word: str) -> list[int]:
        require({f"the limit for a word is {MAX_WORD_CHARACTERS} characters": len(word) <= MAX_WORD_CHARACTERS})
        return [self._row_of.get(gram.lower(), _UNKNOWN) for gram in grams(normalise(word))]

    @cached_property
    def _row_of(self) -> dict[str, int]:
        return {gram: row for row, gram in enumerate(self.weights["known"].tolist(), 1)}


def _fresh_cell(weights: Weights, generator: np.random.Generator | None = None) -> Weights:
    size = weights["grams"].shape[1]
    inner = random_matrix(generator or np.random.default_rng(0), 2 * size, _HIDDEN, size**-0.5)
    return weights | {"V": inner, "c": np.zeros(_HIDDEN, np.float32), "W": np.zeros((_HIDDEN, size), np.float32)}


def _batches(ids: list[list[int]], order: Sequence[int] | None = None) -> Iterator[tuple[list[int], Array]]:
    by_size = defaultdict(list)
    for row in range(len(ids)) if order is None else order:
        by_size[len(ids[row])].append(row)
    for rows in by_size.values():
        for start in range(0, len(rows), BATCH):
            yield rows[start : start + BATCH], np.array([ids[row] for row in rows[start : start + BATCH]])


def compare(
    vectors: Vectors, closed: set[str], orders: Sequence[str], seed: int
) -> tuple[pd.DataFrame, list[SubwordModel]]:
    """Test results for all words and for the `closed` ones, and the models, best on the development split first."""
    rows = [row for row, name in enumerate(vectors.names) if name.isalpha() and len(name) <= MAX_WORD_CHARACTERS]
    require({f"the subword model needs {MIN_WORDS} words with vectors; there are {len(rows)}": len(rows) >= MIN_WORDS})
    usable = np.array(rows[:_MOST_WORDS])
    training, development, test = (usable[part] for part in split_rows(len(usable), seed))
    tested = {"all": test, "closed": test[np.array([vectors.names[row] in closed for row in test])]}

    results, scored = [], []
    for order in orders:
        started = time.perf_counter()
        model, score = _fit(order, vectors, training, development, np.random.default_rng(seed))
        parameters = sum(value.size for key, value in model.weights.items() if key != "known")
        cost = {"parameters": parameters, "seconds": time.perf_counter() - started}
        for label, held in tested.items():
            if len(held):
                summary = rank_summary(model.vectors([vectors.names[row] for row in held]), held, vectors)
                results.append({"model": order, "words": label} | summary | cost | {"tested": len(held)})
        scored.append((score, model))
    return pd.DataFrame(results), [model for _, model in sorted(scored, key=lambda each: -each[0])]


def _fit(
    order: str, vectors: Vectors, training: Array, development: Array, generator: np.random.Generator
) -> tuple[SubwordModel, float]:
    seen = Counter(gram.lower() for row in training for gram in grams(normalise(vectors.names[row])))
    known = {"known": np.array(sorted(seen))}
    untrained = SubwordModel(order, known, vectors.fingerprint)
    ids, held_ids = ([untrained._ids(vectors.names[row]) for row in rows] for rows in (training, development))

    def batches() -> list[tuple[Array, Array]]:
        every = list(_batches(ids, generator.permutation(len(ids)).tolist()))
        return [(every[n][1], vectors.unit[training[every[n][0]]]) for n in generator.permutation(len(every))]

    # Every n-gram starts as the average word, which is also the best guess for an unknown one.
    start = {"grams": np.tile(vectors.unit[training].mean(axis=0), (len(seen) + 1, 1))}
    held = [(batch, vectors.unit[development[rows]]) for rows, batch in _batches(held_ids)]
    start = start if order == SUM else _fresh_cell(start, generator)
    weights, score = train(
        f"subwords, {order}", partial(forward, order), start, batches, held, generator, dict.fromkeys(start, 2e-3)
    )
    return SubwordModel(order, known | weights, vectors.fingerprint), score
