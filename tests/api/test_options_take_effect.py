from helpers import FILLER, tagged

import compound_finder as cf


def test_all_sequences_marks_what_is_too_rare_to_be_listed():
    corpus = tagged("the oil/N pump/N .")
    assert next(cf.mark(corpus)).joined() == "the oil pump."
    assert next(cf.mark(corpus, all_sequences=True)).joined() == "the oil_pump."


def test_the_transformer_leaves_excluded_compounds_apart():
    texts = ["They sold the oil pump.", "We cleaned the sand filter."]
    finder = cf.CompoundFinder(exclude=["oil pump"]).fit([*texts, *texts, FILLER])
    assert finder.transform(texts) == ["They sold the oil pump.", "We cleaned the sand_filter."]
