import numpy as np
import pytest
from helpers import tagged

import compound_finder as cf
from compound_finder.core.archive import Archive, InFrames, save_archive
from compound_finder.corpus import shard

TEXTS = [
    "oil/N pump/N leaks/V in the café/N . " + "ça va 𝄞 bien . " * 40 + "a steam/N engine/N ( SE ) drove/V it .",
    "so it goes . " * 60 + "the naïve owner/N sold/V two oil/N pumps/Ns . " + "so it goes . " * 60,
]


@pytest.mark.parametrize("block", [1, 2, 7, 64])
def test_blocks_give_the_lines_and_examples_of_the_whole_text(monkeypatch, block):
    def results():
        corpus = tagged(*TEXTS, filler=200)
        lines = [
            cf.kwic(corpus, query, width=width, sort=sort).to_numpy().tolist()
            for query in ("oil pump", "steam engine", "absent")
            for width in (0, 12, 70)
            for sort in ("text", "left", "right")
        ]
        return lines, cf.discover(corpus, min_count=1).to_frame().to_csv()

    whole = results()
    monkeypatch.setattr(shard, "BLOCK_TOKENS", block)
    assert results() == whole
    assert [line[:3] for line in whole[0][3]] == [
        ["", "oil pump", "leaks in"],
        ["sold two", "oil pumps", ". so it goes"],
    ]
    assert "SE" in whole[1]


def test_a_look_up_leaves_the_rest_of_the_text_packed(monkeypatch):
    monkeypatch.setattr(shard, "BLOCK_TOKENS", 16)
    corpus, read, names = tagged(*TEXTS), Archive.read, set()
    monkeypatch.setattr(Archive, "read", lambda archive, name: names.add(name) or read(archive, name))
    assert cf.kwic(corpus, "steam engine", width=7)["right"].tolist() == ["( SE )"]
    assert "spelling" in names and not names & {"text", "step", "length"}


def test_frames_are_read_together_or_alone(tmp_path):
    numbers = np.arange(250, 260, dtype=np.uint16)
    save_archive(tmp_path / "a.zip", {"text": InFrames("crème brûlée", [3, 9]), "numbers": InFrames(numbers, [4, 8])})
    archive = Archive(tmp_path / "a.zip")
    assert (archive.text("text"), archive.text_frames("text", [2, 0])) == ("crème brûlée", ["lée", "crè"])
    assert archive.array("numbers").tolist() == numbers.tolist()
    assert archive.array_frames("numbers", [1])[0].tolist() == [254, 255, 256, 257]


@pytest.mark.parametrize(
    "read", [lambda archive: archive.text("text"), lambda archive: archive.text_frames("text", [1])]
)
def test_a_damaged_frame_is_noticed(tmp_path, read):
    path = tmp_path / "a.zip"
    save_archive(path, {"text": InFrames("oil pump", [4])})
    path.write_bytes(path.read_bytes().replace(b"pump", b"dump"))
    with pytest.raises(cf.CompoundFinderError, match="damaged"):
        read(Archive(path))


def test_an_archive_that_was_replaced_is_read_anew(tmp_path):
    archive = Archive(tmp_path / "a.zip")
    for members in {"text": "oil"}, {"more": "steam engine", "text": "pump"}:
        save_archive(archive.path, members)
        assert archive.text("text") == members["text"]
