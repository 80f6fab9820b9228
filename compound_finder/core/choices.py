"""Options with a fixed set of values. Kept free of heavy imports, since `--help` needs them."""

from enum import StrEnum


class Pattern(StrEnum):
    NOUNS = "nouns"
    NAMES = "names"
    TERMS = "terms"
    GLOSSARY = "glossary"


class MarkFormat(StrEnum):
    TEXT = "text"
    SPANS = "spans"


class Sort(StrEnum):
    TEXT = "text"
    LEFT = "left"
    RIGHT = "right"


class ExportFormat(StrEnum):
    SHEET = "sheet"
    LABEL_STUDIO = "label-studio"
    DOCCANO = "doccano"
    SPACY_PATTERNS = "spacy-patterns"
    TBX = "tbx"
    TBX2 = "tbx2"
    VARIANTS = "variants"
