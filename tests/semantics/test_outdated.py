"""Vectors and models across updates of their index."""

import numpy as np
import pytest
from helpers import LITERAL, doc, tagged, topic_word, topical_documents

import compound_finder as cf
from compound_finder.semantics import space as space_module

pytestmark = pytest.mark.filterwarnings("ignore::compound_finder.CompoundFinderWarning")
UNSEEN = f"{topic_word(2, 1)} {topic_word(5, 0)}"


@pytest.fixture
def corpus(tmp_path):
    return tagged(*topical_documents(), index=tmp_path)


def update(index, text="so it went ."):
    return cf.Corpus.from_docs([doc(text)], index=index, add=True)


def test_vectors_are_remade_with_their_settings_and_list(corpus, tmp_path):
    cf.embed(corpus, [LITERAL], dimensions=np.int64(7), window=2)
    assert update(tmp_path).report.outdated == ["vector space"]
    space = cf.space_of(update(tmp_path, "and so on ."))
    assert (space.vectors.matrix.shape[1], space.embedding.projection.settings.window) == (7, 2)
    assert [name for name in space.vectors.names if "_" in name] == [LITERAL.replace(" ", "_")]


def test_a_model_is_trained_again_by_name_and_seed(corpus, tmp_path):
    cf.compose(cf.embed(corpus, dimensions=8), models=["wmask"], seed=5)
    space = cf.space_of(update(tmp_path))
    with pytest.warns(cf.CompoundFinderWarning, match=r"composition model \(wmask\) again"):
        remade = space.vector(UNSEEN)
    assert np.array_equal(remade, space.vector(UNSEEN, model=cf.compose(space, models=["wmask"], seed=5).best))


def test_embed_fails_if_nothing_keeps_its_vectors(corpus, monkeypatch):
    def disk_full(*_):
        raise cf.CompoundFinderError("no space left")

    monkeypatch.setattr(space_module, "save_archive", disk_full)
    with pytest.raises(cf.CompoundFinderError, match="could not be kept"):
        cf.embed(corpus)
    with pytest.warns(cf.CompoundFinderWarning, match="made again next time"):
        cf.space_of(corpus)


def test_embed_refuses_a_corpus_whose_index_has_moved_on(corpus, tmp_path):
    update(tmp_path)
    with pytest.raises(cf.CompoundFinderError, match="open it again"):
        cf.embed(corpus)
    assert len(cf.space_of(corpus).vectors)
