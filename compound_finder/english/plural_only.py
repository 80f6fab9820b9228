"""Nouns in -s whose stem is another word, mostly an adjective, and not their singular."""

PLURAL_ONLY = frozenset("commons goods means news odds shorts sweets thanks".split())
