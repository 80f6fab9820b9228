"""Which columns of a list hold verdicts, and what their cells say."""

import re
from enum import StrEnum
from itertools import chain

from compound_finder.core.errors import CompoundFinderError, warn
from compound_finder.files.lists import ROW_NUMBER, Record, UserList


class Verdict(StrEnum):
    YES = "yes"
    NO = "no"
    UNSURE = "unsure"


_TYPED = {
    **dict.fromkeys("yes y x true 1 1.0 ok accept accepted keep + ✓ ✔".split(), Verdict.YES),
    **dict.fromkeys("no n false 0 0.0 reject rejected - ✗ ✘".split(), Verdict.NO),
    **dict.fromkeys(["unsure", "u", "?", "maybe", "not sure"], Verdict.UNSURE),
}
_ABOUT_A_VERDICT = re.compile(r"\b(notes?|comments?|reason|date|by)\b")  # "verdict date"
_LIKE_A_VERDICT = re.compile(r"\b(judge?ment|decision|accept(ed)?|approved?|reject(ed)?|keep|valid)\b")
# Their cells may all be n, 1 or 0 without anyone having judged.
_NEVER_VERDICTS = re.compile(
    r"#|compound|rank|parts|frequency|standalone|documents|contexts|annotator|id|pos|part of speech|gender"
    r"|score|termhood|chance|n?pmi|llr|keyness|modifier|head|found as|abbreviation|definition|subject"
    r"|source( \d)?"
)


def verdict_in(record: Record, column: str, listed: UserList) -> Verdict | None:
    typed = record.get(column)
    verdict = _understood(typed) if typed else None
    if typed and not verdict:
        raise CompoundFinderError(
            f"{listed.name}: row {record[ROW_NUMBER]}: the verdict '{typed[:40]}' is not yes, no or unsure"
            + f" (column '{column}')" * (column != "verdict")
        )
    return verdict


def is_verdict_column(name: str) -> bool:
    return "verdict" in name and not _ABOUT_A_VERDICT.search(name)


def verdict_columns(listed: UserList) -> list[str]:
    """Those with the word in their name. Another that may hold verdicts is never passed over in silence."""
    names = list(dict.fromkeys(chain.from_iterable(listed.records)))
    columns = [name for name in names if is_verdict_column(name)]
    for name in names:
        if name not in columns and _may_hold_verdicts(name, [record.get(name, "") for record in listed.records]):
            message = f"{listed.name}: the column '{name}' may hold verdicts: put 'verdict' in its name, or delete it"
            if not columns:
                raise CompoundFinderError(message)
            warn(message)
    endings = [re.search(r"[,;]\s*(\w+)$", compound) for compound in listed.compounds] if names == ["compound"] else []
    if endings and all(ending and _understood(ending[1]) for ending in endings):
        raise CompoundFinderError(f"{listed.name}: the lines end in verdicts: add the first line compound,verdict")
    return columns


def _understood(typed: str) -> Verdict | None:
    return _TYPED.get(typed.casefold().rstrip(".!\ufe0f"))


def _may_hold_verdicts(name: str, cells: list[str]) -> bool:
    filled = list(filter(None, cells))
    if _NEVER_VERDICTS.fullmatch(name) or _ABOUT_A_VERDICT.search(name) or set(filled) <= {"-"}:
        return False
    verdicts = list(filter(None, map(_understood, filled)))
    if verdicts.count(Verdict.YES) == len(cells) and not name.startswith("reject"):
        return False  # nothing hangs on it
    is_numeric = all(cell.replace(".", "", 1).isdigit() for cell in filled)
    enough = len(filled) if is_numeric else len(filled) / 2
    return len(verdicts) >= enough or bool(_LIKE_A_VERDICT.search(name))
