import pandas as pd
from helpers import FILLER, tagged


def test_score_counts_under_the_pattern(command, write, tmp_path):
    tagged("the solar/A panel/N . " * 3, index=tmp_path / "index")
    arguments = "score", tmp_path / "index", "--candidates", write("mine.txt", "solar panel")
    assert command(*arguments, "--pattern", "terms").table["standalone"].tolist() == [3]


def test_mark_adds_no_line_break_inside_a_long_document(command, write, small_shards):
    text = FILLER.replace("\n\n", " ") + "\n"
    assert command("mark", write("t.txt", text), "--jobs", 1).out == text


def test_review_writes_a_sheet_with_room_for_the_next_verdicts(command, write, sample_index, tmp_path):
    verdicts = write("v.csv", "compound,verdict\nwind farm,yes\n")
    assert command("review", sample_index, "--verdicts", verdicts, "-o", tmp_path / "next.csv").status == 0
    assert pd.read_csv(tmp_path / "next.csv")["verdict"].isna().all()
