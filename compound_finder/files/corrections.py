"""Knowing a row of a sheet again after its compound was corrected."""

import re
from collections.abc import Mapping

from compound_finder.core.words import tidy
from compound_finder.english.identity import Identities

_COUNTED_FORM = re.compile(r"(.+?) \(\d+\)(?:; |$)")


def corrected_from(record: Mapping[str, str]) -> str | None:
    """What the row was listed as, if it now names another compound. Without `found_as`, other columns tell."""
    listed = [record.get("found as", "")]
    if not tidy(listed[0]):
        listed = _COUNTED_FORM.findall(record.get("forms", ""))
        if "parts" in record or "pmi" in record or listed or record.get("structure", "").startswith("["):
            listed.append(re.sub(r"[\[\]]", "", record.get("structure", "")))
    listed = list(filter(None, map(tidy, listed)))
    if not listed or record["compound"] in listed or record["compound"] in Identities(listed):
        return None
    return listed[0]
