"""Train the bundled spaCy pipeline from teachers' labels and the gold of UD English EWT.

    python scripts/train_tagger.py --ewt ewt-train.conllu.xz --first LABELS... --then LABELS...

The pipeline is one morphologizer. Its labels are a word class, `Number=Plur`, and `Modifier=Yes` for a
word that stands before a noun of its own phrase. docs/model-card.md has the whole recipe.
"""

import argparse
import lzma
import random
import re
import shutil
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import spacy
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc, DocBin
from thinc.api import Adam, fix_random_seed, set_dropout_rate

from compound_finder.core.words import normalise

BUNDLED = Path(__file__).parents[1] / "compound_finder/tagging/pipeline"
MODEL = {
    "@architectures": "spacy.Tagger.v2",
    "tok2vec": {
        "@architectures": "spacy.Tok2Vec.v2",
        "embed": {
            "@architectures": "spacy.MultiHashEmbed.v2",
            "width": 64,
            "attrs": ["LOWER", "PREFIX", "SUFFIX", "SHAPE"],
            "rows": [24000, 500, 3000, 500],
            "include_static_vectors": False,
        },
        "encode": {
            "@architectures": "spacy.MaxoutWindowEncoder.v2",
            "width": 64,
            "depth": 3,
            "window_size": 1,
            "maxout_pieces": 2,
        },
    },
}
MODIFYING = ["POS=NOUN", "Number=Plur|POS=NOUN", "POS=PROPN", "Number=Plur|POS=PROPN", "POS=ADJ", "POS=VERB"]
OTHERS = ["ADV", "ADP", "DET", "PRON", "NUM", "AUX", "CCONJ", "PART", "PUNCT", "X"]
LABELS = [*MODIFYING, *(f"Modifier=Yes|{label}" for label in MODIFYING), *(f"POS={pos}" for pos in OTHERS)]
LABEL_ID = {label: number for number, label in enumerate(LABELS)}
# Teachers and treebank disagree on these, and nothing here depends on them.
MERGED = {"SCONJ": "ADP", "SYM": "PUNCT", "INTJ": "X", "SPACE": "X"}
NOUNS = ("NOUN", "PROPN")
NOUN_LABELS = [number for number, label in enumerate(LABELS) if label.endswith("NOUN")]
SMALL_WORDS = {"a", "an", "and", "as", "at", "by", "for", "in", "of", "on", "or", "the", "to", "with", "'s"}
BATCH_WORDS = 2500

Word = tuple[str, str, str, str, int]  # text, universal tag, Penn tag, relation, index of the head
Lesson = tuple[list[str], list[int]]


def lesson(words: list[Word]) -> Lesson:
    labels = []
    for index, (_, pos, penn, relation, head) in enumerate(words):
        pos = MERGED.get(pos, pos)
        before_noun = head > index and words[head][1] in NOUNS
        if penn == "VBG" and relation == "compound" and before_noun:
            pos = "NOUN"
        modifier = head > index and relation == "compound" and pos in NOUNS
        modifier |= before_noun and relation in ("compound", "amod", "nmod")
        # The treebank hangs a name from its first word, the teachers from its last.
        modifier |= pos == "PROPN" and index + 1 < len(words) and words[index + 1][3] == "flat"
        label = "Number=Plur|" * (pos in NOUNS and penn in ("NNS", "NNPS")) + f"POS={pos}"
        labels.append(LABEL_ID["Modifier=Yes|" * (modifier and label in MODIFYING) + label])
    return [normalise(word[0]) or "-" for word in words], labels


def teacher_lessons(folders: list[Path]) -> Iterator[Lesson]:
    vocab = spacy.blank("en").vocab
    for path in sorted(path for folder in folders for path in folder.glob("*.spacy")):
        for doc in DocBin().from_disk(path).get_docs(vocab):
            yield lesson([(t.text, t.pos_, t.tag_, t.dep_, t.head.i) for t in doc])


def treebank_lessons(path: Path) -> Iterator[Lesson]:
    for sentence in lzma.decompress(path.read_bytes()).decode().strip().split("\n\n"):
        rows = [line.split("\t") for line in sentence.split("\n") if re.match(r"\d+\t", line)]
        yield lesson([(row[1], row[3], row[4], row[7], int(row[6]) - 1) for row in rows])


def vary(original: Lesson, generator: random.Random) -> Lesson:
    """Sometimes the lesson as a heading, in capitals or in lower case, with the same labels."""
    words, labels = original
    chance = generator.random()
    if chance < 0.02:
        return [word.lower() for word in words], labels
    if chance < 0.03:
        return [word.upper() for word in words], labels
    if chance < 0.04:
        return title_case(words), labels
    return original


def title_case(words: list[str]) -> list[str]:
    return [word if word in SMALL_WORDS else word[0].upper() + word[1:] for word in words]


def headings(lessons: list[Lesson], generator: random.Random) -> Iterator[Lesson]:
    """Bare noun phrases, as in headings, lists and table cells, which running prose lacks."""
    for words, labels in lessons:
        modifier = [LABELS[label].startswith("Modifier") for label in labels]
        ends = [i for i in range(1, len(words)) if labels[i] in NOUN_LABELS and modifier[i - 1] > modifier[i]]
        if ends and generator.random() < 0.25:
            start = end = generator.choice(ends)
            while start and modifier[start - 1]:
                start -= 1
            phrase = words[start : end + 1]
            sentence_case = title_case(phrase[:1]) + phrase[1:]
            styles = [phrase, sentence_case, title_case(phrase), [word.upper() for word in phrase]]
            yield generator.choices(styles, [2, 3, 3, 1])[0], labels[start : end + 1]


def batches(lessons: list[Lesson], generator: random.Random) -> Iterator[list[Lesson]]:
    lessons = [*lessons, *headings(lessons, generator)]
    generator.shuffle(lessons)
    batch: list[Lesson] = []
    words = 0
    for each in lessons:
        batch.append(vary(each, generator))
        words += len(each[0])
        if words >= BATCH_WORDS:
            yield batch
            batch, words = [], 0


def make_tokenizer(nlp: Language) -> Tokenizer:
    """English contractions and abbreviations, with short affix rules: spaCy's own are slow to search."""
    marks = r"\u0300-\u036f"
    return Tokenizer(
        nlp.vocab,
        rules={text: parts for text, parts in nlp.tokenizer.rules.items() if is_plain_rule(text)},
        prefix_search=re.compile(r"^(?:\.\.+|--+|[\W_])").search,
        suffix_search=re.compile(rf"(?:\.\.+|--+|'[sS]|(?<!\b[A-Z])\.|[^\w.{marks}]|_)$").search,
        infix_finditer=re.compile(
            r"\.\.+|--+|-(?=[^\W\d])|(?<=[a-z]{2})\.(?=[A-Z])|(?<!\d)[,:/]|[,:/](?!\d)"
            rf"|[^\w.,:/'&@{marks}-]"
        ).finditer,
        url_match=re.compile(r"(?:https?://|www\.)\S+$").match,
    )


def is_plain_rule(text: str) -> bool:
    """Not an emoticon, nor a contraction typed without its apostrophe that is also a word (user id)."""
    return bool(re.fullmatch(r"[A-Za-z'][A-Za-z.']+", text)) and text.lower() not in ("id", "im", "wed")


def make_pipeline() -> Language:
    nlp = spacy.blank("en")
    nlp.tokenizer = make_tokenizer(nlp)
    morphologizer = nlp.add_pipe("morphologizer", config={"model": MODEL})
    for label in LABELS:
        morphologizer.add_label(label)
    morphologizer.model.initialize(X=[nlp.make_doc("a b")], Y=[np.zeros((2, len(LABELS)), "f")])
    assert list(morphologizer.labels) == LABELS
    return nlp


def train(nlp: Language, schedule: list[list[Lesson]]) -> None:
    model = nlp.get_pipe("morphologizer").model
    set_dropout_rate(model, 0.05)
    optimizer = Adam(0.003, L2=0.01, use_averages=False)
    started, losses = time.monotonic(), []
    for step, batch in enumerate(schedule):
        optimizer.learn_rate = 0.003 * min((step + 1) / 100, 1 - step / len(schedule))
        scores, backprop = model.begin_update([Doc(nlp.vocab, words) for words, _ in batch])
        gradient = np.concatenate(scores)
        truth = np.arange(len(gradient)), np.concatenate([labels for _, labels in batch])
        losses.append(-np.log(gradient[truth] + 1e-9).mean())
        gradient[truth] -= 1
        backprop(np.split(gradient / len(batch), np.cumsum([len(each) for each in scores])[:-1]))
        model.finish_update(optimizer)
        if step % 500 == 0:
            elapsed = time.monotonic() - started
            print(f"{step}/{len(schedule)}: loss {np.mean(losses[-500:]):.4f}, {elapsed:.0f} s", flush=True)


def save(trained: Language, folder: Path) -> None:
    """Save the weights in a fresh pipeline, whose vocabulary has seen no corpus."""
    nlp = make_pipeline()
    nlp.get_pipe("morphologizer").model.from_bytes(trained.get_pipe("morphologizer").model.to_bytes())
    nlp.meta.update(name="compound_finder", version="1.0.0", license="MIT")
    nlp.meta["description"] = "Word classes, plurals and noun modifiers, for finding English noun compounds"
    shutil.rmtree(folder, ignore_errors=True)
    nlp.to_disk(folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ewt", type=Path, required=True)
    parser.add_argument("--first", type=Path, nargs="+", required=True, help="the bulk of the labels")
    parser.add_argument("--then", type=Path, nargs="+", required=True, help="the best teacher's labels")
    parser.add_argument("--first-epochs", type=int, default=1)
    parser.add_argument("--then-epochs", type=int, default=3)
    parser.add_argument("--output", type=Path, default=BUNDLED)
    options = parser.parse_args()
    if options.output.exists() and not (options.output / "config.cfg").exists():
        parser.error(f"{options.output} exists and is not a spaCy pipeline")

    fix_random_seed(0)
    generator = random.Random(0)
    best = [*treebank_lessons(options.ewt), *teacher_lessons(options.then)]
    everything = [*teacher_lessons(options.first), *best]
    epochs = [everything] * options.first_epochs + [best] * options.then_epochs
    nlp = make_pipeline()
    train(nlp, [batch for lessons in epochs for batch in batches(lessons, generator)])
    save(nlp, options.output)


if __name__ == "__main__":
    main()
