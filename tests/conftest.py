import pytest
from helpers import SAMPLE, Outcome, tagged, topical_documents
from hypothesis import settings

import compound_finder as cf
from compound_finder.cli.main import run
from compound_finder.corpus import assembly, indexing, pieces

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture
def command(capfd):
    def call(*arguments):
        capfd.readouterr()
        status = run(list(map(str, arguments)))
        return Outcome(status, *capfd.readouterr())

    return call


@pytest.fixture
def write(tmp_path):
    def make(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return make


@pytest.fixture
def small_shards(monkeypatch):
    monkeypatch.setattr(pieces, "PIECE_CHARACTERS", 1500)
    for module in indexing, assembly:
        monkeypatch.setattr(module, "SHARD_CHARACTERS", 2000)


@pytest.fixture(scope="session")
def sample_index(tmp_path_factory):
    index = tmp_path_factory.mktemp("sample") / "index"
    cf.Corpus.from_paths([SAMPLE], index=index)
    return index


@pytest.fixture(scope="session")
def sample(sample_index):
    return cf.Corpus.open(sample_index)


@pytest.fixture(scope="session")
def topical_index(tmp_path_factory):
    index = tmp_path_factory.mktemp("topical") / "index"
    corpus = tagged(*topical_documents(), index=index)
    with pytest.warns(cf.CompoundFinderWarning, match="rough"):
        cf.embed(corpus, dimensions=20)
    return index


@pytest.fixture(scope="session")
def space(topical_index):
    return cf.space_of(cf.Corpus.open(topical_index))
