from helpers import tagged

import compound_finder as cf

TREES = (
    "the apple/N trees/Ns . the apple/N trees/Ns . an apple/N tree/N . the pear/N tree/N . "
    "the plum/N tree/N . the apple/N pie/N . the tree/N house/N ."
)


def by_word(corpus, **options):
    return {(row.word, row.role): row[3:] for row in cf.families(corpus, **options).itertuples()}


def test_types_tokens_hapaxes_and_productivity():
    found = by_word(tagged(TREES))
    assert next(iter(found)) == ("tree", "head")
    assert found["tree", "head"] == (3, 5, 2, 0.4, "apple trees (3); pear tree (1); plum tree (1)")
    assert found["apple", "modifier"] == (2, 4, 1, 0.25, "apple trees (3); apple pie (1)")
    assert found["tree", "modifier"] == (1, 1, 1, 1.0, "tree house (1)")


def test_a_plural_modifier_makes_no_new_type():
    found = by_word(tagged("the weapons/Ns system/N . a weapons/Ns system/N . a weapon/N system/N ."))
    assert found == dict.fromkeys([("system", "head"), ("weapon", "modifier")], (1, 3, 0, 0.0, "weapons system (3)"))


def test_a_pair_that_never_stands_alone_is_no_member():
    found = by_word(tagged("the city/N fire/N engine/N . a fire/N engine/N ."))
    assert found == dict.fromkeys([("engine", "head"), ("fire", "modifier")], (1, 2, 0, 0.0, "fire engine (2)"))


def test_the_options():
    corpus = tagged(TREES, "a tall/A tree/N .")
    assert list(by_word(corpus, min_types=2)) == [("tree", "head"), ("apple", "modifier")]
    assert by_word(corpus, top=1, members=1) == {("tree", "head"): (3, 5, 2, 0.4, "apple trees (3)")}
    assert by_word(corpus, pattern="terms")["tree", "head"][:3] == (4, 6, 3)


def test_the_command(command, tmp_path):
    tagged(TREES, index=tmp_path / "index")
    assert command("families", tmp_path / "index", "--top", 2).table["types"].tolist() == [3, 2]
    outcome = command("families", tmp_path / "index", "--min-types", 4)
    assert outcome.table.empty
    assert "--min-types 4" in outcome.err


def test_a_corpus_without_compounds():
    assert by_word(tagged("a tree/N .")) == {}
