"""The tagger's scripts, end to end on a few sentences."""

import importlib
import json
import lzma
import random
import sys
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc

import compound_finder as cf

SCRIPTS = Path(__file__).parents[2] / "scripts"
POS = {"NN": "NOUN", "NNS": "NOUN", "VB": "VERB", "VBD": "VERB", "DT": "DET", "PRP": "PRON", ".": "PUNCT"}


def parse(text):
    """From word/tag/relation/head, with heads counted from 0."""
    rows = (item.split("/") for item in text.split())
    return [(word, tag, relation, int(head)) for word, tag, relation, head in rows]


def text_of(rows):
    return " ".join(word for word, *_ in rows).replace(" .", ".")


# Each source has a compound of its own, so that a source left unread shows.
BEST = [
    parse("She/PRP/nsubj/1 bought/VBD/ROOT/1 the/DT/det/4 dog/NN/compound/4 food/NN/dobj/1 ././punct/1"),
    parse("She/PRP/nsubj/1 gave/VBD/ROOT/1 the/DT/det/3 cat/NN/dative/1 water/NN/dobj/1 ././punct/1"),
    parse("They/PRP/nsubj/1 gave/VBD/ROOT/1 him/PRP/dative/1 water/NN/dobj/1 ././punct/1"),
    parse("Drink/VB/ROOT/0 water/NN/dobj/0 ././punct/0"),
    parse("The/DT/det/1 pump/NN/nsubj/2 failed/VBD/ROOT/2 ././punct/2"),
]
BULK = [parse("A/DT/det/2 gear/NN/compound/2 box/NN/ROOT/2")]
TREEBANK = [parse("Fix/VB/root/0 train/NN/compound/2 stops/NNS/obj/0 ././punct/0")]


@spacy.Language.component("stand_in_teacher")
def stand_in_teacher(doc):
    rows = {text_of(rows): rows for rows in BEST + BULK}[doc.text]
    words, tags, relations, heads = map(list, zip(*rows, strict=True))
    return Doc(doc.vocab, words, tags=tags, pos=[POS[tag] for tag in tags], deps=relations, heads=heads)


def conllu(parses):
    blocks = []
    for rows in parses:
        lines = [f"# text = {text_of(rows)}"]
        for index, (word, tag, relation, head) in enumerate(rows):
            fields = index + 1, word, "_", POS[tag], tag, "_", 0 if head == index else head + 1, relation, "_", "_"
            lines.append("\t".join(map(str, fields)))
        blocks.append("\n".join(lines) + "\n\n")
    return "".join(blocks).encode()


def run(script, *arguments):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "argv", [script, *map(str, arguments)])
        importlib.import_module(script).main()


def train(folder, output, *options):
    # The default output is the bundled pipeline.
    run("train_tagger", "--ewt", folder / "train.conllu.xz", "--output", folder / output, *options)
    return folder / output


def compounds(model, parses):
    corpus = cf.Corpus.from_texts(map(text_of, parses), model=str(model))
    return [each.text[span.start : span.end] for each in cf.mark(corpus, all_sequences=True) for span in each.spans]


@pytest.fixture(scope="module", autouse=True)
def small_scripts():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(SCRIPTS)
        patch.setattr("augmentation.SENTENCES_A_KIND", 25)
        patch.setattr("train_tagger.BATCH_WORDS", 40)
        yield


@pytest.fixture(scope="module")
def folder(tmp_path_factory, small_scripts):
    folder = tmp_path_factory.mktemp("training")
    teacher = spacy.blank("en")
    teacher.add_pipe("stand_in_teacher")
    teacher.to_disk(folder / "teacher")
    for name, parses in ("best", BEST * 20), ("bulk", BULK * 400):
        corpus = folder / f"{name}.jsonl.xz"
        corpus.write_bytes(lzma.compress("\n".join(json.dumps({"text": text_of(rows)}) for rows in parses).encode()))
        run("label_text", folder / "teacher", folder / name, corpus, "--words", 2000)
    (folder / "train.conllu.xz").write_bytes(lzma.compress(conllu(TREEBANK * 20)))
    (folder / "gold.conllu").write_bytes(conllu(BEST + BULK + TREEBANK))
    scripts = importlib.import_module("train_tagger")
    scripts.save(scripts.make_pipeline(), folder / "untrained")
    return folder


@pytest.fixture(scope="module")
def trained(folder):
    return train(folder, "trained", "--bulk", folder / "bulk", "--best", folder / "best")


def test_both_stages_learn_from_every_source(folder, trained):
    assert compounds(trained, BEST + BULK + TREEBANK) == ["dog food", "gear box", "train stops"]
    assert compounds(folder / "untrained", BEST + BULK + TREEBANK) == []


def test_the_second_stage_builds_on_its_base(folder, trained):
    continued = train(folder, "continued", "--base", trained, "--best", folder / "best")
    fresh = train(folder, "fresh", "--base", folder / "untrained", "--best", folder / "best")
    assert compounds(continued, BEST + BULK) == ["dog food", "gear box"]
    assert compounds(fresh, BEST + BULK) == ["dog food"]


def test_evaluation_tells_trained_from_untrained(folder, trained, capsys):
    capsys.readouterr()
    for model in trained, folder / "untrained":
        run("evaluate_tagger", folder / "gold.conllu", "--model", model)
    assert capsys.readouterr().out.splitlines() == [
        "3 links: precision 1.000, recall 1.000, F1 1.000",
        "3 links: precision 0.000, recall 0.000, F1 0.000",
    ]


@pytest.mark.parametrize(("best", "bulk"), [("missing", "bulk"), ("best", "missing")])
def test_a_folder_without_labels_is_refused(folder, capsys, best, bulk):
    with pytest.raises(SystemExit):
        train(folder, "refused", "--bulk", folder / bulk, "--best", folder / best)
    assert "missing holds no labels" in capsys.readouterr().err
    assert not (folder / "refused").exists()


def test_the_last_short_batch_is_kept():
    from train_tagger import batches

    assert [len(batch) for batch in batches([["word"] * 20] * 5)] == [2, 2, 1]


def test_sentences_are_assembled_only_from_phrases_that_were_seen():
    from augmentation import Augmenter
    from training_examples import ParsedWord, make_example

    # A past verb with an object, but no compound, order or double object.
    rows = parse("She/PRP/nsubj/1 drank/VBD/ROOT/1 water/NN/dobj/1 ././punct/1")
    words = [ParsedWord(word, POS[tag], tag, relation, head) for word, tag, relation, head in rows]
    augmenter = Augmenter(random.Random(0))
    augmenter.collect_phrases(words, make_example(words))
    augmenter.find_ambiguous_words()
    made = {word.text for example in augmenter.with_short_sentences([]) for word in example if word.penn != "PRP"}
    assert made == {"drank", "water", "."}
