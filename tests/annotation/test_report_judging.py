"""No verdict by accident, undo, families, and keeping one's place."""

import pytest
from playwright.sync_api import expect
from report_pages import NAMES, listed, needs_chromium, press, verdicts

pytestmark = needs_chromium
YES = "#buttons .yes"


@pytest.fixture
def report(show):
    return show()


@pytest.mark.parametrize("typed", ["wind turbine", "nacelle", "Unit", "junction", "cycle"])
def test_a_typed_word_is_a_search(report, typed):
    press(report, "y", "Home")
    report.keyboard.type(typed)
    expect(report.locator("#search")).to_have_value(typed)
    report.fill("#search", "")
    assert verdicts(report) == "y......."


def test_a_slip_after_quick_judging_takes_nothing_back(report):
    press(report, *"yynyt")
    expect(report.locator("#tally")).to_have_text("3 yes · 1 no · 0 unsure")


def test_a_held_key_judges_once(report):
    for _ in range(5):
        report.keyboard.down("y")
    assert verdicts(report) == "y......."
    expect(report.locator("#said")).to_have_text("wind turbine: yes")


def test_clicks_judge_only_the_row_that_was_seen(report):
    report.dblclick(YES)
    press(report, "Space")
    assert verdicts(report) == "y......."
    press(report, "Home")
    report.click(YES)
    assert verdicts(report) == "y......."


def test_typing_in_the_filter_judges_nothing(report):
    report.focus("#filter")
    report.keyboard.type("unsure")
    expect(report.locator("#filter")).to_have_value("unsure")
    expect(report.locator("#progress")).to_have_text("0 of 8 judged")


def test_the_list_has_an_end(report):
    press(report, "End", "y", "n")
    assert verdicts(report) == ".......y"
    expect(report.locator("#ending")).to_have_text("End of the list. 7 rows left to judge.")
    report.click("#resume")
    report.select_option("#filter", "")
    press(report, *"nnn")
    assert (listed(report), report.inner_text("#shown")) == (NAMES[3:7], "4 of 8")
    press(report, *"nnnn")
    expect(report.locator("#ending")).to_have_text("Every row is judged.")


def test_undo_and_redo_go_step_by_step(report):
    press(report, *"ynu", "Home", "n", "Enter", *"odd", "Enter", "Control+z")
    expect(report.locator("#note")).to_have_value("")
    for expected in ["ynu.....", "yn......", "y......."]:
        press(report, "Control+z")
        assert verdicts(report) == expected
    expect(report.locator("#compound")).to_have_text(NAMES[1])
    press(report, "Control+Shift+z")
    report.reload()
    assert verdicts(report) == "yn......"


@pytest.mark.parametrize(
    ("start", "link", "family"),
    [
        (0, "Longer (1)", [0, 1]),
        (0, "Same modifier (1)", [0, 3]),
        (1, "Same head (1)", [1, 2]),
        (1, "wind", [0, 1, 3, 7]),
    ],
)
def test_families_and_the_way_back(report, start, link, family):
    report.fill("#search", "turbine")
    report.locator("#rows .row").nth(start).click()
    report.get_by_role("button", name=link, exact=True).click()
    assert listed(report) == [NAMES[each] for each in family]
    report.reload()
    press(report, "End")
    report.click("#back")
    expect(report.locator("#search")).to_have_value("turbine")
    expect(report.locator("#compound")).to_have_text(NAMES[start])


def test_a_box_leads_to_its_part(report):
    press(report, "ArrowDown")
    report.click(".part .part", position={"x": 4, "y": 12})
    expect(report.locator("#compound")).to_have_text("wind turbine")
    report.go_back()
    expect(report.locator("#compound")).to_have_text("wind turbine blade")


def test_a_filtered_set_is_judged_at_once(report):
    expect(report.locator("#at-once")).to_be_hidden()
    press(report, "n")
    report.fill("#search", "wind")
    report.get_by_text("All yes").click()
    assert verdicts(report) == "nyyy"
    press(report, "Control+z")
    assert verdicts(report) == "n..."


def test_the_place_outlives_a_reload_a_resize_and_a_search(report):
    report.click("#head .pmi")
    report.fill("#search", "wind")
    press(report, "Enter", "ArrowDown", "ArrowDown")
    order = listed(report)
    report.reload()
    report.set_viewport_size({"width": 900, "height": 600})
    assert listed(report) == order == [NAMES[each] for each in (1, 7, 3, 0)]
    for query in ["", "rotor", ""]:
        report.fill("#search", query)
    expect(report.locator("#compound")).to_have_text("wind farm")


@pytest.mark.parametrize(("query", "found"), [("turbine wind", []), ("tip–speed", [5]), ("ruzgar", [6]), ("tsr", [5])])
def test_search(report, query, found):
    report.fill("#search", query)
    assert listed(report) == [NAMES[each] for each in found]


def test_sorting_with_enter_keeps_the_focus(report):
    report.focus("#head .frequency button")
    press(report, "Enter", "Enter")
    assert listed(report) == NAMES[::-1]
