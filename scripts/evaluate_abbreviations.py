"""Precision and recall of the `abbreviation` column, against the bracketed abbreviations in textbooks' terms.

Each folder has text.jsonl.xz and terms.tsv. Every term of the book is scored, with or without an abbreviation.
Precision is a lower bound, since a book's text defines short forms that its terms leave out.
"""

import argparse
import re
from collections import defaultdict
from pathlib import Path

from gold_terms import loose

import compound_finder as cf

# The words before a bracket, and its one word if that has a capital after its first letter.
_ABBREVIATED = re.compile(r"([^()]+?) \(([^\s()]+[A-Z][^\s()]*)\)")
_PLAIN = re.compile(r"[^\s(),]+(?: [^\s(),]+){0,7}")


def gold_in(path: Path) -> tuple[dict[str, str], dict[str, set[str]]]:
    """A spelling of each term, and the short forms of those that have some; both by the term's loose spelling."""
    terms: dict[str, str] = {}
    shorts = defaultdict(set)
    for line in path.read_text("utf-8").splitlines()[1:]:
        term = line.split("\t")[0]
        if match := _ABBREVIATED.match(term):
            term, short = match.groups()
            shorts[loose(term)].add(short.removesuffix("s"))
        elif (match := re.fullmatch(r"(\S+[A-Z]\S*) \((.+ .+)\)", term)) is not None:
            short, term = match.groups()
            shorts[loose(term)].add(short.removesuffix("s"))
        if _PLAIN.fullmatch(term):
            terms.setdefault(loose(term), term)
    return terms, dict(shorts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("books", nargs="+", type=Path)
    parser.add_argument("--errors", action="store_true", help="list what was missed, wrong or not among the terms")
    options = parser.parse_args()
    print("book\tgold\tfound\tright\tconflicting\tprecision\trecall")
    for book in options.books:
        terms, gold = gold_in(book / "terms.tsv")
        frame = cf.rank(cf.Corpus.from_paths([book / "text.jsonl.xz"], jobs=1), list(terms.values()))
        frame = frame.dropna(subset="abbreviation")
        found = dict(zip(map(loose, frame["candidate"]), frame["abbreviation"], strict=True))
        right = {term for term, short in found.items() if short.removesuffix("s") in gold.get(term, ())}
        counts = len(gold), len(found), len(right), len(found.keys() & gold.keys() - right)
        shares = (f"{len(right) / max(len(each), 1):.3f}" for each in (found, gold))
        print(book.name, *counts, *shares, sep="\t", flush=True)
        if options.errors:
            for term in sorted({*gold, *found} - right):
                print("", terms.get(term, term), " ".join(sorted(gold.get(term, "-"))), found.get(term, "-"), sep="\t")


if __name__ == "__main__":
    main()
