"""Small windows, both themes, and access without a mouse."""

from itertools import pairwise

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from report_pages import NAMES, needs_chromium, press, turbine_rows

pytestmark = needs_chromium


def test_on_a_phone(page, show):
    page.set_viewport_size({"width": 390, "height": 844})
    show()
    assert page.locator("#search").bounding_box()["width"] > 200
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    places = []
    for _ in NAMES:
        places.append(page.locator("#buttons .yes").bounding_box())
        expect(page.locator("#compound")).to_be_in_viewport(ratio=1)
        assert page.locator("#compound").bounding_box()["width"] > 300
        cell = page.locator("#selected .compound")
        assert cell.evaluate(
            "cell => cell.scrollWidth <= cell.clientWidth && cell.scrollHeight <= cell.clientHeight + 2"
        )
        press(page, "y")
    assert all(place == places[0] for place in places)


def test_in_a_low_window_the_sentences_get_the_room(page, show):
    page.set_viewport_size({"width": 1024, "height": 640})
    show()
    lines = page.locator("#lines")
    expect(page.locator(".line").nth(3)).to_be_in_viewport(ratio=0.9)
    press(page, "Shift+ArrowDown")
    assert lines.evaluate("lines => lines.scrollTop") > 0
    press(page, "y")
    assert lines.evaluate("lines => lines.scrollTop") == 0
    expect(page.locator("#compound")).to_be_in_viewport(ratio=1)


def test_columns_and_their_meanings(show):
    page = show()
    assert page.locator("#rows .row").nth(5).locator(".termhood, .abbreviation, .source").all_text_contents() == [
        "0.40",
        "TSR",
        "manual.pdf",
    ]
    press(page, "?", "y")
    expect(page.locator("#meanings dd")).to_have_text(["How likely it is to be a term"], use_inner_text=True)
    expect(page.locator("#progress")).to_have_text("0 of 8 judged")


def test_the_ticks_of_narrow_plots_stand_apart(page, show):
    page.set_viewport_size({"width": 900, "height": 800})
    page.add_init_script("""window.ticks = [];
        CanvasRenderingContext2D.prototype.fillText = function (text, x) {
            if (this.textAlign === "center") ticks.push([x, this.measureText(text).width / 2]);
        };""")
    show(turbine_rows().assign(compositionality=0.5))
    gaps = [b - half_b - a - half_a for (a, half_a), (b, half_b) in pairwise(page.evaluate("ticks")) if b > a]
    assert min(gaps) >= 4


@pytest.mark.parametrize("width", [390, 1280])
@pytest.mark.parametrize(("theme", "paper"), [("light", "rgb(244, 246, 249)"), ("dark", "rgb(18, 23, 29)")])
def test_axe_finds_no_serious_fault(page, show, width, theme, paper):
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=theme)
    expect(show().locator("body")).to_have_css("background-color", paper)
    for keys in (["y", "n", "u", "ArrowUp"], ["End", "y", *"wind", "Enter"], [*"/qq", "Enter"], ["?"]):
        press(page, *keys)
        faults = Axe().run(page).response["violations"]
        assert [(f["id"], f["nodes"][0]["html"]) for f in faults if f["impact"] in ("serious", "critical")] == []
