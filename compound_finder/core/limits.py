"""Bounds that keep cost linear on hostile or accidental input. docs/input.md states them."""

MAX_WORD_CHARACTERS = 200
MAX_SEQUENCE_WORDS = 24
MAX_RECORD_BYTES = 256 * 2**20
MAX_ARCHIVE_DEPTH = 3
MAX_JOBS = 1024
MAX_SORT_CHARACTERS = 200  # of a concordance line's context, next to the match

# Prose compresses about 4 to 1, repetitive markup perhaps 50 to 1.
MAX_EXPANSION = 200
EXPANSION_ALLOWANCE_BYTES = 64 * 2**20


def allowed_expansion(packed_bytes: int) -> int:
    return EXPANSION_ALLOWANCE_BYTES + MAX_EXPANSION * packed_bytes
