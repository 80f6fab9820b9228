"""The one way in to tagging. spaCy is imported only here and below, and only when text is tagged."""

import gc
import threading
from collections.abc import Callable
from functools import cache, lru_cache

from threadpoolctl import ThreadpoolController

from compound_finder.core.errors import CompoundFinderError
from compound_finder.core.tokens import Tokens
from compound_finder.tagging.models import fingerprint

# A tokenizer's vocabulary is not safe to share between threads, and Dask workers have several.
_one_at_a_time = threading.Lock()


def tag_text(text: str, model: str | None = None, known_fingerprint: str | None = None) -> Tokens:
    with _one_at_a_time:
        tag = _load(model, known_fingerprint or fingerprint(model))
        # The products are too small to gain from threads, and other processes have the other cores.
        with _thread_pools().limit(limits=1):
            return tag(text)


def unload() -> None:
    """Frees the taggers and all that they remember."""
    _load.cache_clear()
    gc.collect()  # a pipeline's parts refer to each other


@lru_cache(maxsize=2)
def _load(model: str | None, expected_fingerprint: str) -> Callable[[str], Tokens]:
    from compound_finder.tagging.any_pipeline import PipelineTagger
    from compound_finder.tagging.bundled import BundledTagger

    if fingerprint(model) != expected_fingerprint:
        raise CompoundFinderError("a worker has another tagger: install the same release on every machine")
    return (PipelineTagger(model) if model else BundledTagger()).tag


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()
