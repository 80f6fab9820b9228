import pytest
import spacy
from spacy.tokens import Doc

from compound_finder.discovery import marker

TEXT = "The 😀 wind turbines stood near the water treatment plant."
SPANS = [("wind turbines", "wind turbine"), ("water treatment plant", "water treatment plant")]


@pytest.fixture
def listed(write):
    return write("list.txt", "wind turbine\nwater treatment plant\n")


def pipeline(listed, **config):
    nlp = spacy.blank("en")
    nlp.add_pipe("compound_finder", config={"compounds": str(listed)} | config)
    return nlp


def spans_of(doc):
    return [(span.text, span.id_) for span in doc.spans["compounds"]]


def test_the_list_travels_with_a_saved_pipeline(listed, tmp_path):
    nlp = pipeline(listed)
    nlp.to_disk(tmp_path / "pipeline")
    data = nlp.to_bytes()
    listed.unlink()
    assert spans_of(spacy.load(tmp_path / "pipeline")(TEXT)) == SPANS
    assert spans_of(spacy.blank("en").from_config(nlp.config).from_bytes(data)(TEXT)) == SPANS


def test_pipe_tags_a_batch_at_once(listed, monkeypatch):
    calls, tag = [], marker.tag_text
    monkeypatch.setattr(marker, "tag_text", lambda *given: calls.append(given) or tag(*given))
    assert list(map(spans_of, pipeline(listed).pipe([TEXT, ""] * 10, batch_size=10))) == [SPANS, []] * 10
    assert len(calls) == 2


def test_merging_makes_one_token_of_each_compound(listed):
    doc = pipeline(listed, merge=True)(TEXT)
    assert [(token.text, token.lemma_) for token in doc if " " in token.text] == spans_of(doc) == SPANS


def test_a_merged_token_has_the_tag_of_its_head(listed):
    nlp = pipeline(listed, merge=True)
    doc = nlp(Doc(nlp.vocab, ["The", "wind", "turbines", "stood"], tags=["DT", "NN", "NNS", "VBD"]))
    assert [token.tag_ for token in doc] == ["DT", "NNS", "VBD"]
