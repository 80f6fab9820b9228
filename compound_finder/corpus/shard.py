"""A shard: a few million characters of text with its tokens. docs/architecture.md gives the format."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from compound_finder.core.archive import Archive, InFrames, narrow, pack
from compound_finder.core.arrays import Array, starts_of
from compound_finder.core.document import Document, Pages
from compound_finder.core.tokens import Tokens
from compound_finder.corpus.vocabulary import count_uses

SHARD_CHARACTERS = 2**22
BLOCK_TOKENS = 2**13  # smaller blocks are quicker to look into, and compress less well
SEPARATOR = "\n\n"  # between pieces: a blank line ends every sentence and noun sequence


@dataclass(frozen=True)
class Shard:
    pieces: list[Document]  # their tokens are in `tokens`, for the whole shard
    tokens: Tokens

    @classmethod
    def load(cls, archive: Archive) -> Self:
        start, end = load_spans(archive)
        spellings, lemmas = load_spellings(archive), archive.json("lemmas")
        spelling = archive.array("spelling").astype(np.int32)
        return cls(load_pieces(archive), Tokens(spellings, spelling, archive.array("tag"), start, end, lemmas))

    @classmethod
    def of_tagged(cls, pieces: Sequence[Document]) -> Self:
        tokens = [piece.tokens for piece in pieces if piece.tokens is not None]
        joined = Tokens.concatenate(tokens, piece_starts(pieces)[:-1].tolist())
        return cls([replace(piece, tokens=None) for piece in pieces], joined)

    @classmethod
    def concatenate(cls, shards: Sequence["Shard"]) -> Self:
        offsets = starts_of(np.array([piece_starts(shard.pieces)[-1] for shard in shards]))
        tokens = Tokens.concatenate([shard.tokens for shard in shards], offsets.tolist())
        return cls([piece for shard in shards for piece in shard.pieces], tokens)

    def part(self, first: int, stop: int) -> "Shard":
        starts = piece_starts(self.pieces)
        return Shard(self.pieces[first:stop], self.tokens.between(starts[first], starts[stop]))

    def to_bytes(self) -> bytes:
        tokens, starts = self.tokens, piece_starts(self.pieces)
        pages = [[number, piece.pages] for number, piece in enumerate(self.pieces) if piece.pages]
        cuts = list(range(BLOCK_TOKENS, len(tokens.start), BLOCK_TOKENS))
        offsets = tokens.start[cuts].tolist()
        return pack(
            {
                "text": InFrames(joined_text(self.pieces), offsets),
                "blocks": [(0, 0), *zip(cuts, offsets, strict=True)],
                "pieces": _descriptions(self.pieces),
                "piece_start": starts,
                "piece_token": np.searchsorted(tokens.start, starts),
                "continues": np.array([piece.continues for piece in self.pieces], bool),
                "spellings": "\n".join(tokens.spellings),
                "uses": narrow(count_uses(tokens)),
                "lemmas": tokens.lemmas,
                "spelling": narrow(tokens.spelling),
                "tag": tokens.tag,
                "step": InFrames(narrow(np.diff(tokens.start, prepend=0)), cuts),
                "length": InFrames(narrow(tokens.end - tokens.start), cuts),
            }
            | ({"pages": pages} if pages else {})
        )


def joined_text(pieces: Sequence[Document]) -> str:
    return SEPARATOR.join(piece.text for piece in pieces)


def piece_starts(pieces: Sequence[Document]) -> Array:
    """Where each piece starts in the joined text, and where one more would."""
    return np.cumsum([0, *(len(piece.text) + len(SEPARATOR) for piece in pieces)])


def name_for(pieces: Sequence[Document], fingerprint: str) -> str:
    """Named for what goes in, a shard that an interrupted run finished is found again and not retagged."""
    digest = hashlib.sha256(json.dumps([fingerprint, _descriptions(pieces)], default=str).encode())
    for piece in pieces:
        digest.update(b"%d %d " % (len(piece.text), piece.continues) + piece.text.encode())
        if piece.pages:
            digest.update(json.dumps(piece.pages).encode())
        if piece.tokens is not None:
            digest.update(piece.tokens.tag.tobytes() + piece.tokens.start.tobytes())
            digest.update(json.dumps(piece.tokens.lemmas).encode())
    return digest.hexdigest()[:24]


def _descriptions(pieces: Sequence[Document]) -> list[list[object]]:
    return [[piece.id, piece.source, piece.metadata] for piece in pieces]


def load_spellings(archive: Archive) -> list[str]:
    text = archive.text("spellings")
    return text.split("\n") if text else []


def load_spans(archive: Archive) -> tuple[Array, Array]:
    start = np.cumsum(archive.array("step"), dtype=np.int32)
    return start, start + archive.array("length")


def load_blocks(archive: Archive) -> Array:
    """Each block's first token and its offset in the text. A shard that lacks the member is one block."""
    return np.array(archive.json("blocks") if archive.has("blocks") else [(0, 0)])


def load_pages(archive: Archive) -> dict[int, Pages]:
    """By the number of the piece. A shard in which no piece has pages lacks the member."""
    stored = archive.json("pages") if archive.has("pages") else []
    return {number: tuple(map(tuple, pages)) for number, pages in stored}


def load_pieces(archive: Archive) -> list[Document]:
    text, starts = archive.text("text"), archive.array("piece_start").tolist()
    columns = zip(archive.json("pieces"), starts, starts[1:], archive.array("continues").tolist(), strict=False)
    pages = load_pages(archive)
    return [
        Document(
            name, text[start : after - len(SEPARATOR)], source, metadata, continues=continues, pages=pages.get(n, ())
        )
        for n, ((name, source, metadata), start, after, continues) in enumerate(columns)
    ]
