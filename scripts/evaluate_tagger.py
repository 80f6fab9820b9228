"""How well a pipeline finds the links of noun compounds in treebanks.

    python scripts/evaluate_tagger.py TREEBANK.conllu... [--model NAME_OR_FOLDER]

A link is a space between two common nouns of which the first is a `compound` of a later word. A space
after any other `compound` counts neither way.
"""

import argparse
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import compound_finder as cf


def sentences(path: Path) -> Iterator[tuple[str, dict[int, bool]]]:
    """Each sentence's text and, by offset, the spaces after a `compound`: True if between common nouns."""
    for block in path.read_text("utf-8").strip().split("\n\n"):
        text = re.findall(r"^# text = (.*)$", block, re.M)[0]
        words = [line.split("\t") for line in block.split("\n") if re.match(r"\d+\t", line)]
        spelled = re.fullmatch("".join(rf"({re.escape(word[1])})\s*" for word in words), text)
        if spelled:
            yield (
                text,
                {
                    spelled.end(number): word[3] == after[3] == "NOUN"
                    for number, (word, after) in enumerate(pairwise(words), 1)
                    if word[7] == "compound" and int(word[6]) > number and text[spelled.end(number)] == " "
                },
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("treebanks", type=Path, nargs="+")
    parser.add_argument("--model")
    options = parser.parse_args()
    gold = [sentence for path in options.treebanks for sentence in sentences(path)]
    corpus = cf.Corpus.from_texts((text for text, _ in gold), model=options.model)
    right = wrong = links = 0
    for (text, spaces), marked in zip(gold, cf.mark(corpus, all_sequences=True), strict=True):
        found = [at for span in marked.spans for at in range(span.start, span.end) if text[at] == " "]
        right += sum(spaces.get(at, False) for at in found)
        wrong += sum(at not in spaces for at in found)
        links += sum(spaces.values())
    if not links:
        parser.error("the treebanks have no links between common nouns")
    precision = right / (right + wrong) if right else 0.0
    recall, f1 = right / links, 2 * right / (right + wrong + links)
    print(f"{links} links: precision {precision:.3f}, recall {recall:.3f}, F1 {f1:.3f}")


if __name__ == "__main__":
    main()
