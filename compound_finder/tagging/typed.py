"""A typed compound, cut into tokens as running text is."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any, NamedTuple

from compound_finder.core.words import is_word, joints_of, word_key, words_of
from compound_finder.tagging.models import BUNDLED_PIPELINE

_PLAIN = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")


class Cut(NamedTuple):
    words: list[str]  # punctuation too, but no hyphen that joins two words
    joints: list[str]  # between each and the next: a space, a hyphen or nothing

    def text(self, start: int = 0, stop: int | None = None) -> str:
        words = self.words[start:stop]
        return "".join(map(str.__add__, words[:-1], self.joints[start:])) + "".join(words[-1:])


def cut(compound: str, is_token: Callable[[str], bool] = lambda _: False) -> Cut:
    """`is_token` tells which words a corpus has, since it may have been cut by other rules."""
    words: list[str] = []
    joints: list[str] = []
    for chunk in compound.split(" "):
        whole = Cut([chunk], [])
        if chunk.isalpha() or (chunk.replace("-", "").isalnum() and is_token(word_key(chunk))):
            parts = whole
        else:
            parts = _cut_chunk(chunk)
            if is_token(word_key(chunk)) and not all(is_token(word_key(word)) for word in parts.words):
                parts = whole
        words += parts.words
        joints += [*parts.joints, " "]
    return Cut(words, joints[:-1])


@lru_cache(maxsize=2**14)
def _cut_chunk(chunk: str) -> Cut:
    if not chunk or _PLAIN.fullmatch(chunk):
        return Cut(words_of(chunk), joints_of(chunk))
    tokens = [token.text for token in _tokenizer()(chunk)]
    words, joints = tokens[:1], []
    joint = ""
    for before, token, after in zip(tokens, tokens[1:], [*tokens[2:], ""], strict=False):
        if token == "-" and is_word(before) and is_word(after):
            joint = token
        else:
            words.append(token)
            joints.append(joint)
            joint = ""
    return Cut(words, joints)


@cache
def _tokenizer() -> Any:
    """Slow to import, so it is kept for chunks with digits or punctuation."""
    from spacy.tokenizer import Tokenizer
    from spacy.vocab import Vocab

    return Tokenizer(Vocab()).from_disk(BUNDLED_PIPELINE / "tokenizer", exclude=["vocab"])
