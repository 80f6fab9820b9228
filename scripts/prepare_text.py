"""Turn the files of a public corpus into the JSON lines that label_text.py reads.

    python scripts/prepare_text.py {oanc,openstax,wikipedia} OUTPUT.jsonl.xz FILE...

docs/model-card.md says which files.
"""

import argparse
import json
import lzma
import re
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

MIN_WORDS = 6  # shorter paragraphs are mostly headings


def oanc(path: Path) -> Iterator[list[str]]:
    """A text file, whose lines may be wrapped."""
    yield re.split(r"\n\s*\n", path.read_text("utf-8", errors="replace"))


def openstax(path: Path) -> Iterator[list[str]]:
    """A book's collection file, which lists the modules beside its folder."""
    for entry in etree.parse(path).iter("{*}module"):
        module = etree.parse(path.parent / "../modules" / entry.attrib["document"] / "index.cnxml")
        etree.strip_elements(module, "{*}math", "{*}footnote", with_tail=False)
        # A paragraph inside another is already part of that one's text.
        outermost = (para for para in module.iter("{*}para") if not list(para.iterancestors("{*}para")))
        yield ["".join(para.itertext()) for para in outermost]


def wikipedia(path: Path) -> Iterator[list[str]]:
    """A file of <doc> elements, each with a title line and then a paragraph a line."""
    for article in re.findall(r"^<doc [^\n]*\n[^\n]*\n(.*?)^</doc>", path.read_text("utf-8"), re.M | re.S):
        yield article.splitlines()


READERS = {"oanc": oanc, "openstax": openstax, "wikipedia": wikipedia}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("source", choices=READERS)
    parser.add_argument("output", type=Path)
    parser.add_argument("files", type=Path, nargs="+")
    options = parser.parse_args()
    # With the output left out, the first input would be overwritten.
    if not options.output.name.endswith(".jsonl.xz"):
        parser.error(f"the output's name must end in .jsonl.xz: {options.output}")

    documents = (paragraphs for path in sorted(options.files) for paragraphs in READERS[options.source](path))
    texts = (
        "\n".join(" ".join(words) for words in map(str.split, paragraphs) if len(words) >= MIN_WORDS)
        for paragraphs in documents
    )
    # Books of one bundle share modules, which are to count once.
    records = [json.dumps({"text": text}) + "\n" for text in dict.fromkeys(texts) if text]
    if not records:
        parser.error(f"the files hold no {options.source} text")
    options.output.write_bytes(lzma.compress("".join(records).encode()))
    print(f"{len(records)} documents")


if __name__ == "__main__":
    main()
