"""Have a large spaCy pipeline tag and parse passages of a corpus, as training data for the bundled tagger.

    python scripts/label_text.py TEACHER OUTPUT_FOLDER CORPUS.jsonl.xz... --words 8000000

The teacher is the pipeline whose labels the tagger learns to copy. Every corpus file gives an equal share.
Each batch is a DocBin of its own, so a run that is cut short is still usable.
docs/model-card.md has the whole recipe.
"""

import argparse
import json
import lzma
import random
import re
from collections.abc import Iterator
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import DocBin

PASSAGE_WORDS = 60  # fits one window of a transformer
BATCH_PASSAGES = 2000
SENTENCE_GAP = re.compile(r"(?<=[a-z)]{2}[.?!]) (?=[A-Z])")


def passages(path: Path) -> Iterator[str]:
    """Runs of whole sentences from one line of a document."""
    with lzma.open(path, "rt", encoding="utf-8") as records:
        for record in records:
            for line in json.loads(record)["text"].splitlines():
                words: list[str] = []
                for sentence in map(str.split, SENTENCE_GAP.split(line)):
                    if words and len(words) + len(sentence) > PASSAGE_WORDS:
                        yield " ".join(words)
                        words = []
                    if len(sentence) <= 2 * PASSAGE_WORDS:
                        words += sentence
                if words:
                    yield " ".join(words)


def sample(paths: list[Path], words: int, seed: int) -> list[str]:
    generator = random.Random(seed)
    chosen = []
    for path in paths:
        available = list(passages(path))
        generator.shuffle(available)
        wanted = words // len(paths)
        while wanted > 0 and available:
            chosen.append(available.pop())
            wanted -= chosen[-1].count(" ") + 1
    generator.shuffle(chosen)
    return chosen


def use_bfloat16(teacher: Language) -> None:
    """Run a transformer's linear layers in bfloat16, which recent processors do much faster."""
    import torch

    for node in teacher.get_pipe("transformer").model.walk():
        for shim in node.shims:
            for layer in shim._model.modules():
                if isinstance(layer, torch.nn.Linear):
                    layer.to(torch.bfloat16)
                    layer.register_forward_pre_hook(lambda _, given: (given[0].bfloat16(),))
                    layer.register_forward_hook(lambda _, given, result: result.float())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("teacher")
    parser.add_argument("output", type=Path)
    parser.add_argument("corpora", type=Path, nargs="+")
    parser.add_argument("--words", type=int, required=True)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--bfloat16", action="store_true", help="for a transformer teacher")
    options = parser.parse_args()

    teacher = spacy.load(options.teacher, exclude=["ner", "lemmatizer"])
    if options.bfloat16:
        use_bfloat16(teacher)
    texts = sample(options.corpora, options.words, options.seed)
    options.output.mkdir(parents=True, exist_ok=True)
    for number, start in enumerate(range(0, len(texts), BATCH_PASSAGES)):
        # Passages of like length need little padding.
        batch = sorted(texts[start : start + BATCH_PASSAGES], key=len)
        docs = DocBin(["TAG", "POS", "DEP", "HEAD"], docs=teacher.pipe(batch, batch_size=32))
        docs.to_disk(options.output / f"{number:04}.spacy")
        print(f"{start + len(batch)} of {len(texts)} passages", flush=True)


if __name__ == "__main__":
    main()
