"""Small reports whose rows are written out, and what the browser tests do with them."""

import csv
import os
import re
import shutil

import pandas as pd
import pytest

from compound_finder.annotation.report import report_page

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
needs_chromium = pytest.mark.skipif(not (CHROMIUM or os.environ.get("CI")), reason="no Chromium on the PATH")

STRUCTURES = [
    "[wind turbine]",
    "[[wind turbine] blade]",
    "[rotor blade]",
    "[wind farm]",
    "nacelle",
    "[[tip speed] ratio]",
    "[Rüzgar station]",
    "[[[offshore wind] farm] [maintenance schedule]]",
]
NAMES = [re.sub(r"[\[\]]", "", structure) for structure in STRUCTURES]
_MODIFIERS = ["wind", "wind turbine", "rotor", "wind", None, "tip speed", "rüzgar", "offshore wind farm"]
_HEADS = ["turbine", "blade", "blade", "farm", None, "ratio", "station", "maintenance schedule"]


def turbine_rows():
    frame = pd.DataFrame({"compound": NAMES, "structure": STRUCTURES, "modifier": _MODIFIERS, "head": _HEADS})
    return frame.assign(
        rank=frame.index + 1,
        frequency=[450, 90, 40, 20, 9, 5, 3, 2],
        termhood=0.9 - frame.index / 10,
        pmi=[3, 9, 5, 4, None, 8, 7, 6],
        forms=[f"{name} (2); {name}s (1)" for name in NAMES],
        abbreviation=[None] * 5 + ["TSR", None, None],
        source=["guide.pdf"] + ["manual.pdf"] * 7,
    )


def sketch_of(sentences):
    hashes = sorted(sentence * 2654435761 % 2**32 for sentence in sentences)
    return {"hashes": hashes[:128], "sentences": len(hashes)}


def page_of(frame=None, sentences=range(1000), **about):
    frame = turbine_rows() if frame is None else frame
    after = " was checked by the crew, who found nothing wrong with it and went home."
    examples = [[("The ", name, after, "manual.pdf")] * 6 for name in frame["compound"]]
    defaults = {"name": "manuals", "state": "now", "facts": [], "rankBy": "termhood", "given": []}
    defaults |= {"sketch": sketch_of(sentences), "meanings": {"termhood": "How likely it is to be a term"}}
    return report_page(frame, [[_Example(each) for each in its] for its in examples], defaults | about)


class _Example(tuple):
    source = property(lambda self: self[3])


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def verdicts(page):
    """The first letter of each shown row's verdict, or a dot."""
    return "".join(text[:1] or "." for text in page.locator("#rows .verdict").all_text_contents())


def listed(page):
    return page.locator("#rows .compound").all_text_contents()


def downloaded(page):
    with page.expect_download() as download:
        page.click("#download")
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def load(page, content):
    """Returns what the page says of it."""
    place = page.locator(".notice span").count()
    buffer = content if isinstance(content, bytes) else content.encode()
    page.set_input_files("#file", {"name": "v.csv", "mimeType": "text/csv", "buffer": buffer})
    return page.locator(".notice span").nth(place).inner_text()
