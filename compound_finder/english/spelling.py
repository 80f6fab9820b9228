"""British and American spellings of one word."""

from breame.data.spelling_constants import BRITISH_ENGLISH_SPELLINGS

# Not always the word that the list pairs them with: a cheque is one kind of check, and analyses is a noun too.
_WORDS_OF_THEIR_OWN = frozenset(
    """analyses catalyses paralyses psychoanalyses buses busing cheque cheques draught draughts groyne groynes
    louvre philtre philtres programme programmes prologue pummelled pummelling storey storeys tonne tonnes
    tyre tyres""".split()
)
_AMERICAN = {
    british: spelling.strip()
    for british, spelling in (BRITISH_ENGLISH_SPELLINGS | {"snowploughs": "snowplows"}).items()
    if british not in _WORDS_OF_THEIR_OWN
}
_SPELLINGS: dict[str, list[str]] = {}
for _british, _american in _AMERICAN.items():
    _SPELLINGS.setdefault(_american, [_american]).append(_british)


def american(word: str) -> str:
    """Of a word in lower case."""
    return _AMERICAN.get(word, word)


def spellings_of(word: str) -> list[str]:
    """The American and British spellings of a word in lower case, which is one of them."""
    return _SPELLINGS.get(american(word), [word])


def words_with_variants() -> list[str]:
    return [*_AMERICAN, *_SPELLINGS]
