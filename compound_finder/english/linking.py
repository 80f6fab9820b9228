"""How tightly the words of a compound hold together, as far as grammar and punctuation tell."""

from collections.abc import Callable

from compound_finder.english.word_lists import PARTICLES

PREPOSITIONS = frozenset(
    "about against among at between by for from in into of on per to under upon with within without".split()
)
# Terms are made with these, and with some that may also end a hyphenated modifier.
LINKING_PREPOSITIONS = frozenset(["of", "against", "for", "per"])
TERM_PREPOSITIONS = LINKING_PREPOSITIONS | {"by", "in", "on", "to", "with"}
ARTICLES = frozenset(["a", "an", "the"])
CONJUNCTIONS = frozenset(["and", "or", "&", ","])
LINKING_WORDS = PREPOSITIONS | CONJUNCTIONS

# A compound splits at its loosest joint, and counts choose among equals.
SPACE, COORDINATED, HYPHEN, SOLID = range(4)
_AROUND_BRACKETS, _AROUND_PREPOSITION, _BEFORE_GLOSS = -2, -100, -200


def tightness(words: list[str], joints: list[str], is_verb: Callable[[str], bool]) -> list[int]:
    """For each joint. Those around prepositions loosen leftwards: [speed [of [light [in air]]]]."""
    tight = [{" ": SPACE, "-": HYPHEN, "": SOLID}[joint] for joint in joints]
    for at in range(1, len(words) - 1):
        word, is_apart = _plain(words[at]), joints[at - 1] == joints[at] == " "
        if word in CONJUNCTIONS:
            tight[at - 1 : at + 1] = [max(each, COORDINATED) for each in tight[at - 1 : at + 1]]
        elif is_apart and word in PARTICLES and word != "to" and is_verb(words[at - 1]):
            tight[at - 1] = COORDINATED  # built in function
        elif is_apart and word in PREPOSITIONS:
            for joint in range(at - 1, modifier_start(words, joints, at)):
                tight[joint] = _AROUND_PREPOSITION + joint
    if "(" in words and ")" in words[(opens := words.index("(")) :]:
        closes = words.index(")", opens)
        tight[opens:closes] = [SOLID] * (closes - opens)
        if closes < len(joints) and joints[closes] == " ":
            tight[closes] = _AROUND_BRACKETS
        if opens and joints[opens - 1] == " ":
            tight[opens - 1] = _BEFORE_GLOSS if closes == len(joints) else _AROUND_BRACKETS + 1
    return tight


def modifier_start(words: list[str], joints: list[str], split: int) -> int:
    """Where the modifier starts if it follows the head (angle of attack), and otherwise 0."""
    if not 0 < split < len(joints) or joints[split - 1] != " " or joints[split] != " ":
        return 0
    if _plain(words[split]) not in PREPOSITIONS:
        return 0
    has_article = split + 1 < len(joints) and _plain(words[split + 1]) in ARTICLES and joints[split + 1] == " "
    return split + 1 + has_article


def _plain(word: str) -> str:
    """Capitals are kept: the ON of "join ON clause" links nothing."""
    return word if word.isupper() else word.lower()
