import pandas as pd
import pytest
from helpers import tagged
from playwright.sync_api import expect
from report_pages import needs_chromium, sketch_of

import compound_finder as cf
from compound_finder.annotation.report import report_page

pytestmark = needs_chromium


@pytest.fixture
def report(page, sample, tmp_path):
    cf.write_report(sample, tmp_path / "report.html")
    page.goto((tmp_path / "report.html").as_uri())
    return page


def test_verdicts_survive_a_reload_and_review_reads_them(report, sample, tmp_path):
    for key in "ynu":
        report.keyboard.press(key)
    report.reload()
    expect(report.locator("#tally")).to_have_text("1 yes · 1 no · 1 unsure")
    listed = list(cf.discover(sample))
    expect(report.locator("#compound")).to_have_text(listed[3])
    with report.expect_download() as download:
        report.click("#download")
    download.value.save_as(tmp_path / "verdicts.csv")
    result = cf.review(sample, tmp_path / "verdicts.csv")
    assert result.precision.iloc[0].tolist() == ["1-25", 1, 1, 1, 0.5]
    assert result.unjudged["compound"].tolist() == listed[3:]


def test_search_sort_and_context(report):
    report.keyboard.press("/")
    report.keyboard.type("sand-fil")
    expect(report.locator("#rows .compound")).to_have_text(["sand filter"])
    expect(report.locator("#lines mark").first).to_contain_text("sand filter")
    expect(report.locator("#tally")).to_have_text("0 yes · 0 no · 0 unsure")
    report.fill("#search", "")
    report.click("#head .compound")
    shown = report.locator("#rows .compound").all_inner_texts()
    assert shown == sorted(shown, key=str.lower)


def test_corpus_text_stays_text(page, tmp_path):
    markup = "</script><script>document.title='run'</script> <img src=x> <!-- $data"
    cf.write_report(
        cf.Corpus.from_texts([f"The oil pump failed {markup} now.\n\nThe oil pump is old."]),
        tmp_path / "r.html",
        name="<b>",
    )
    page.goto((tmp_path / "r.html").as_uri())
    expect(page.locator("#lines")).to_contain_text(markup)
    assert (page.title(), page.locator("img, b").count()) == ("Noun compounds in <b>", 0)


def test_a_long_list_draws_only_the_rows_in_sight(page, sample, write):
    frame = pd.concat([cf.discover(sample, top=1).to_frame()] * 20_000, ignore_index=True)
    frame = frame.assign(rank=frame.index + 1, compound=[f"term {n}" for n in frame.index], compositionality=0.5)
    about = {"name": "", "state": "long", "facts": [], "rankBy": "score"}
    about |= {"sketch": sketch_of([1]), "given": [], "meanings": {}}
    page.goto(write("r.html", report_page(frame, [[]] * len(frame), about)).as_uri())
    page.keyboard.press("End")
    expect(page.locator("#rows .compound").last).to_have_text("term 19999")
    assert page.locator("#rows .row").count() < 60
    assert page.locator("canvas").count() == 2


def test_an_empty_list(page, tmp_path):
    with pytest.warns(cf.CompoundFinderWarning, match="no compounds"):
        cf.write_report(tagged("so"), tmp_path / "r.html")
    page.goto((tmp_path / "r.html").as_uri())
    page.keyboard.press("y")
    expect(page.locator("#nothing")).to_be_visible()
