"""Text that was once decoded in the wrong encoding: cafÃ©, ownerâ€™s."""

import re

# ftfy is slow, so it sees only lines with what a wrong decoding leaves: two characters beyond ASCII side by side,
# a control character, or the half of a pair whose no-break space has become a plain one.
# It would take some measures, such as square ångströms, for garbled letters.
_WORTH_A_LOOK = re.compile(
    r"[^\0-\x7f](?:[^\0-\x7f](?<![Å×][²³]|Ø[¼½¾])|(?<=[\x80-\x84\x86-\x9f])|(?<=\S[ÂÃ]) )",
)


def mend(text: str) -> str:
    """Clean text comes back as it is. Mended text may be shorter, but has the same lines."""
    if text.isascii():
        return text
    parts, done = [], 0
    while found := _WORTH_A_LOOK.search(text, done):
        from ftfy import fix_encoding

        start = text.rfind("\n", 0, found.start()) + 1
        end = text.find("\n", found.end()) + 1 or len(text)
        parts += [text[done:start], fix_encoding(text[start:end])]
        done = end
    return "".join([*parts, text[done:]])
