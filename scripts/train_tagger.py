"""Train the bundled spaCy pipeline from teachers' labels and the gold of UD English EWT.

    python scripts/train_tagger.py --ewt ewt-train.conllu.xz --bulk LABELS... --best LABELS...

The pipeline is one morphologizer. Its labels are a word class, `Number=Plur`, and `Modifier=Yes` for a
word that stands before a noun of its own phrase. docs/model-card.md has the whole recipe.
"""

import argparse
import random
import re
import shutil
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import spacy
from augmentation import Augmenter
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc
from thinc.api import Adam, fix_random_seed, set_dropout_rate
from training_examples import LABELS, Example, make_example, teacher_parses, treebank_parses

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
BATCH_WORDS = 2500


def make_tokenizer(nlp: Language) -> Tokenizer:
    """English contractions and abbreviations, with short affix rules: spaCy's own are slow to search."""
    marks = r"\u0300-\u036f"
    clitic = r"(?<=\w)(?:'(?:[sSdm]|ll|re|ve)|n't)"
    # C++, C#, CD4+ and Na+ keep their signs.
    kept_sign = r"(?:(?<=[A-Z\d])|(?<=\b[A-Z][a-z])|(?<=[a-z])(?=\+\+)|(?<=\w\+))[+#](?!\w)"
    # I/O, TCP/IP and PL/pgSQL keep their slashes, and so do dates and fractions.
    kept_slash = r"(?<=[A-Z\d+])/(?=[a-z]*[A-Z])|(?<=\b[a-z])/(?=[a-z]\b)|(?<=\d)/(?=\d)"
    return Tokenizer(
        nlp.vocab,
        rules={text: parts for text, parts in nlp.tokenizer.rules.items() if is_plain_rule(text)},
        prefix_search=re.compile(r"^(?:\.\.+|--+|[\W_])").search,
        suffix_search=re.compile(
            rf"(?:\.\.+|--+|{clitic}|'[sS]|(?<!\b[A-Z])\.|(?=.$)(?!{kept_sign})[^\w.{marks}]|_)$"
        ).search,
        infix_finditer=re.compile(
            r"\.\.+|--+|-(?=[^\W\d])|(?<=[a-z]{2})\.(?![a-z\d_])|(?<!\d)[,:]|[,:](?!\d)|'s(?=\W)"
            rf"|(?=/)(?!{kept_slash})/|(?=[+#])(?!{kept_sign})[+#]|[^\w.,:/'&@+#{marks}-]"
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


def batches(examples: list[Example]) -> Iterator[list[Example]]:
    batch: list[Example] = []
    words = 0
    for each in examples:
        batch.append(each)
        words += len(each)
        if words >= BATCH_WORDS:
            yield batch
            batch, words = [], 0
    if batch:
        yield batch


def train(nlp: Language, epochs: list[list[Example]], rate: float) -> None:
    schedule = [batch for examples in epochs for batch in batches(examples)]
    model = nlp.get_pipe("morphologizer").model
    set_dropout_rate(model, 0.05)
    optimizer = Adam(rate, L2=0.01, use_averages=False)
    started, losses = time.monotonic(), []
    for step, batch in enumerate(schedule):
        optimizer.learn_rate = rate * min((step + 1) / 100, 1 - step / len(schedule))
        scores, backprop = model.begin_update([Doc(nlp.vocab, [word.text for word in each]) for each in batch])
        gradient = np.concatenate(scores)
        truth = np.arange(len(gradient)), [word.label for each in batch for word in each]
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
    parser.add_argument("--best", type=Path, nargs="+", required=True, help="the best teacher's labels")
    base = parser.add_mutually_exclusive_group(required=True)
    base.add_argument("--bulk", type=Path, nargs="+", help="a faster teacher's labels, for the first stage")
    base.add_argument("--base", type=Path, help="a pipeline to take in place of the first stage")
    parser.add_argument("--output", type=Path, default=BUNDLED)
    options = parser.parse_args()
    if options.output.exists() and not (options.output / "config.cfg").exists():
        parser.error(f"{options.output} exists and is not a spaCy pipeline")
    for folder in [*options.best, *(options.bulk or [])]:
        if not any(folder.glob("*.spacy")):
            parser.error(f"{folder} holds no labels from label_text.py")

    fix_random_seed(0)
    augmenter = Augmenter(random.Random(0))
    best = list(map(make_example, treebank_parses(options.ewt)))
    for parse in teacher_parses(options.best):
        best.append(make_example(parse))
        augmenter.collect_phrases(parse, best[-1])
    augmenter.find_ambiguous_words()

    nlp = spacy.load(options.base) if options.base else make_pipeline()
    if options.bulk:
        everything = [*map(make_example, teacher_parses(options.bulk)), *best]
        train(nlp, list(map(augmenter.with_case_varied, [everything, best, best, best])), 0.003)
    train(nlp, [augmenter.with_case_varied(augmenter.with_short_sentences(best)) for _ in range(2)], 0.0015)
    save(nlp, options.output)


if __name__ == "__main__":
    main()
