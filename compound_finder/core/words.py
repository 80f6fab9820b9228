"""When two spellings are the same word."""

import re
import unicodedata

from compound_finder.core.entities import without_entities
from compound_finder.core.errors import CompoundFinderError
from compound_finder.core.limits import MAX_WORD_CHARACTERS

OVERLONG = "\ufdd0"  # a noncharacter, which stands for a word past the length limit
SOFT_HYPHEN = "\xad"
# Appended to a word in a run of capitals, as in a heading, where they are no sign of an acronym.
ALL_CAPS_MARK = "\t"

_INVISIBLE = [*range(0x20), *range(0x7F, 0xA0), 0x20, 0xAD, *range(0x200B, 0x2010), 0x2060, 0xFEFF]
_TRADE_MARKS = map(ord, "™®℠")
_QUOTES = {"‘": "'", "’": "'", "ʼ": "'", "´": "'", "“": '"', "”": '"'}
_BEFORE_NFKC = str.maketrans(_QUOTES) | dict.fromkeys(_TRADE_MARKS)  # which would spell out ™, and take ´ apart
_PLAIN = str.maketrans({"‐": "-", "‑": "-"}) | dict.fromkeys(_INVISIBLE)
_DASH_AS_HYPHEN = re.compile(r"(?<=[\w+])[–−‒](?=[^\W\d])")
_MARK_AS_APOSTROPHE = re.compile(r"(?<=[^\W\d])[`′](?=[a-z])")
_ACRONYM = re.compile(r"[A-Z](?:[A-Z\d&./+-]*[A-Z\d](?:\.?s?|[+#]+)|[+#]+)")
_JOINT = re.compile(r" |(?<=[^\s-])-(?=[^\W\d])")
_CODE = re.compile(
    r"[_@]|^/|/$|/[a-z\d]{2,}(?![a-z\d]*[A-Z])"  # identifiers and paths, but not TCP/IP
    r"|^www\.|\w\.(?:com|org|net|edu|gov|int|info|io|co\.\w\w|ac\.\w\w|de|fr|eu|uk)\b"
)
_SURROGATE = re.compile("[\ud800-\udfff]")


def normalise(word: str) -> str:
    """NFKC, with plain quotes and hyphens, and without spaces, invisible characters or ™. Case is kept."""
    return with_plain_joints(unicodedata.normalize("NFKC", word.translate(_BEFORE_NFKC)).translate(_PLAIN))


def with_plain_joints(word: str) -> str:
    """Between letters, an en dash is a hyphen (blood–brain) and a prime an apostrophe. The length stays."""
    if word.isalpha():
        return word
    return _MARK_AS_APOSTROPHE.sub("'", _DASH_AS_HYPHEN.sub("-", word))


def spelling_of(token: str) -> str:
    """What the index keeps of a token that someone else has cut out."""
    return (normalise(token) or "\ufffd") if len(token) <= MAX_WORD_CHARACTERS else OVERLONG


def is_acronym(spelling: str) -> bool:
    return _ACRONYM.fullmatch(spelling) is not None


def word_key(spelling: str) -> str:
    """Lower case, except that an acronym is not its lower-case twin (IT, it)."""
    lower = spelling.lower()
    return spelling if lower != spelling and is_acronym(spelling) else lower


def is_word(spelling: str) -> bool:
    """Words and numbers, as against punctuation."""
    return spelling.isalnum() or any(map(str.isalnum, spelling))


def is_lexical(spelling: str) -> bool:
    """A word of the language, as against a number, an identifier or an address."""
    return spelling.isalpha() or (any(map(str.isalpha, spelling)) and not _CODE.search(spelling))


def well_formed(text: str) -> str:
    """Replace the halves of surrogate pairs that JSON escapes and file names can smuggle in."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return _SURROGATE.sub("\ufffd", text)
    return text


def tidy(typed: str) -> str:
    """A typed compound with single spaces and plain characters."""
    if well_formed(typed) != typed:
        raise CompoundFinderError(f"{typed[:60]!a} is not valid Unicode: check the encoding of the terminal or list")
    return " ".join(filter(None, map(normalise, without_entities(typed).split())))


def words_of(compound: str) -> list[str]:
    return _JOINT.split(compound)


def joints_of(compound: str) -> list[str]:
    """The space or hyphen after each word but the last."""
    return _JOINT.findall(compound)
