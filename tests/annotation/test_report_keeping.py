"""Verdicts outlive reloads and remade reports, and travel in files."""

import pytest
from playwright.sync_api import expect
from report_pages import NAMES, downloaded, listed, load, needs_chromium, press, turbine_rows, verdicts

pytestmark = needs_chromium
HEADER = ["rank", "compound", "verdict", "note", "definition", "found_as"]


def given(compound, verdict, **more):
    return {"compound": compound, "verdict": verdict, "found_as": None, "note": None, "definition": None} | more


def store_as_first_release(page, state, compounds):
    page.evaluate(
        "names => names.forEach(name => localStorage.setItem(name, 'no'))",
        [f"compound-finder/{state}/{compound}" for compound in compounds],
    )


@pytest.mark.parametrize(
    ("sentences", "kept"),
    [
        (range(1001), True),
        (range(300), True),
        (range(4000), True),
        (range(700, 1700), False),
        (range(5000, 6000), False),
    ],
)
def test_verdicts_follow_the_sentences_of_a_corpus(show, sentences, kept):
    press(show(), *"ynu")
    assert verdicts(show(sentences=sentences, state="other")) == ("ynu....." if kept else "........")


def test_a_row_finds_its_verdict_under_another_spelling(show):
    press(show(), *"yn")
    frame = turbine_rows()
    frame.loc[:1, "compound"] = ["Wind-Turbine", "wind turbine blades"]
    page = show(frame)
    assert verdicts(page) == "yn......"
    press(page, "ArrowUp", "u")
    assert [row[1:3] for row in downloaded(page)[1:]] == [["Wind-Turbine", "yes"], ["wind turbine blades", "unsure"]]


def test_a_download_has_the_verdicts_of_rows_that_are_gone(show):
    press(show(), *"ynu")
    page = show(turbine_rows()[:2])
    expect(page.locator("#progress")).to_have_text("2 of 2 judged, and 1 not listed")
    expect(page.locator("#unsaved")).to_have_text("3 not downloaded")
    assert downloaded(page)[3] == ["", "rotor blade", "unsure", "", "", "rotor blade"]
    page.reload()
    expect(page.locator("#unsaved")).to_be_hidden()
    press(page, "Home", "c")
    expect(page.locator("#unsaved")).to_have_text("1 not downloaded")


@pytest.mark.parametrize(("state", "count"), [("now", 1), ("then", 4)])
def test_verdicts_of_the_first_release_appear_and_stay_stored(show, state, count):
    store_as_first_release(page := show(), state, NAMES[:count])
    page.reload()
    assert verdicts(page) == ("n" * count).ljust(8, ".")
    press(page, "Home", "c")
    page.reload()
    assert verdicts(page)[0] == "."
    assert page.evaluate(f"localStorage['compound-finder/{state}/wind turbine']") == "no"


@pytest.mark.parametrize(("answer", "result"), [("Use them", "n......."), ("Not for this corpus", "........")])
def test_doubtful_verdicts_of_the_first_release_are_offered_once(show, answer, result):
    store_as_first_release(page := show(), "then", ["wind turbine", "tax law", "court order"])
    store_as_first_release(page, "unrelated", ["tax law"])
    page.reload()
    assert verdicts(page) == "........"
    page.get_by_text(answer).click()
    page.reload()
    assert (verdicts(page), page.locator("#notices p").count()) == (result, 0)


def test_notes_go_into_the_download_and_come_back(show):
    page = show()
    press(page, "Enter")
    page.keyboard.type('=any "unit", <b>')
    page.fill("#corrected", "Wind-turbine")
    page.fill("#definition", "A machine;\nit turns")
    press(page, "Enter", "y")
    page.reload()
    row = ["1", "Wind-turbine", "yes", '\'=any "unit", <b>', "A machine;\nit turns", "wind turbine"]
    with page.expect_download() as download:
        assert downloaded(page) == [HEADER, row]
    show(sentences=[7])
    assert load(page, download.value.path().read_bytes()) == "Loaded v.csv: 1 new, 0 changed, 0 the same."
    expect(page.locator("#note")).to_have_value('=any "unit", <b>')
    expect(page.locator("#unsaved")).to_be_hidden()
    assert downloaded(page) == [HEADER, row]


@pytest.mark.parametrize(
    ("delimiter", "encoding"), [(",", "utf-8-sig"), (";", "cp1252"), ("\t", "utf-16"), (";", "utf-8")]
)
def test_loading_merges_and_can_be_undone(show, delimiter, encoding):
    press(page := show(), *"ynu")
    text = "My list\r\nRank,Compound,Verdict\r\n1,Wind-turbines,X\r\n2,wind turbine blade,TRUE\r\n,,\r\n"
    text += '3,rotor blade,\r\n7,"Rüzgar station",0\r\n9,<img src=x>,not sure'
    assert load(page, text.replace(",", delimiter).encode(encoding)) == (
        "Loaded v.csv: 2 new, 1 changed, 1 the same. Not in this list, but kept for the download: 1."
    )
    assert verdicts(page) == "yyu...n."
    page.click("#undo")
    assert [row[2] for row in downloaded(page)[1:]] == ["yes", "no", "unsure"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("compound,verdict\nwind farm,yes\nnacelle,<b>ja", "row 3: the verdict '<b>ja' is not yes, no or unsure"),
        ("compound,verdict\nwind farm,yes\nWind-farm,no", "its rows disagree on 'Wind-farm'"),
        ("compound,verdict\nwind farm,", "no verdict is filled in"),
        ("compound,verdict a,verdict b\nnacelle,y,n", "several columns"),
        ("", "needs the columns"),
        (b"PK\3\4\0\0", "Save it as CSV"),
    ],
)
def test_a_bad_file_changes_nothing(show, content, cause):
    assert cause in load(page := show(), content)
    assert verdicts(page) == "........"


def test_a_dropped_file_is_loaded(show):
    page = show()
    files = page.evaluate_handle("""() => {
        const files = new DataTransfer();
        files.items.add(new File(["compound,verdict\\nrotor blade,no"], "v.csv"));
        return files;
    }""")
    page.dispatch_event("main", "drop", {"dataTransfer": files})
    expect(page.locator("#tally")).to_have_text("0 yes · 1 no · 0 unsure")


def test_verdicts_in_the_page_count_as_downloaded_and_only_once(show):
    page = show(given=[given("Wind Turbine", "yes", found_as="wind turbine", note="seen"), given("nacelle", "no")])
    assert (verdicts(page), listed(page)[0]) == ("y...n...", "Wind Turbine")
    expect(page.locator("#unsaved")).to_be_hidden()
    press(page, "Home", "c")
    downloaded(page)
    page.reload()
    assert verdicts(page) == "....n..."


def test_verdicts_in_the_page_do_not_overrule_newer_work(show):
    press(page := show(), *"yy")
    downloaded(page)
    press(page, "Home", "n")
    downloaded(page)
    press(page, "ArrowDown", "u")
    # The first is out of date, the second was changed in a sheet, and the third has unsaved work against it.
    show(given=[given(NAMES[0], "yes"), given(NAMES[1], "no"), given(NAMES[2], "yes")])
    assert verdicts(page) == "nnu....."
    expect(page.locator("#notices")).to_contain_text("Kept 1 change")


def test_two_tabs_share_their_work(show):
    page = show()
    page.select_option("#filter", "")
    other = page.context.new_page()
    other.goto(page.url)
    press(other, *"yn")
    expect(page.locator("#shown")).to_have_text("6 of 8")
    press(page, "u")
    assert listed(page) == NAMES[3:]
    expect(other.locator("#tally")).to_have_text("1 yes · 1 no · 1 unsure")


def test_without_storage_the_page_warns_and_still_downloads(page, show):
    page.add_init_script("Storage.prototype.setItem = () => { throw new DOMException('full'); }")
    press(show(), *"yn")
    expect(page.locator("#warning")).to_be_visible()
    assert len(downloaded(page)) == 3
