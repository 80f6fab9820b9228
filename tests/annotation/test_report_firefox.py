"""Keeping verdicts in Firefox, whose storage for files works in its own way."""

import shutil
import socket

import pytest
from report_pages import page_of

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
pytestmark = pytest.mark.skipif(not FIREFOX, reason="no Firefox on the PATH")
marionette = pytest.importorskip("marionette_driver.marionette")
Wait = pytest.importorskip("marionette_driver").Wait


@pytest.fixture
def firefox(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    offline = {"network.dns.disabled": True, "network.connectivity-service.enabled": False}
    driver = marionette.Marionette(
        bin=FIREFOX, port=port, headless=True, prefs=offline, workspace=str(tmp_path), gecko_log=str(tmp_path / "log")
    )
    try:
        driver.start_session()
        yield driver
    finally:
        driver.quit(in_app=False)
        driver.cleanup()


def test_reloading_remaking_and_two_tabs(firefox, write):
    def press(keys):
        firefox.find_element("id", "scroller").send_keys(keys)

    def shows(name, text):
        Wait(firefox, timeout=20).until(lambda _: firefox.find_element("id", name).text == text, message=text)

    address = write("report.html", page_of()).as_uri()
    firefox.navigate(address)
    press("ynj")
    firefox.refresh()
    shows("tally", "1 yes · 1 no · 0 unsure")
    shows("compound", "wind farm")

    write("report.html", page_of(sentences=range(1001), state="edited"))
    first = firefox.current_window_handle
    firefox.switch_to_window(firefox.open(type="tab")["handle"])
    firefox.navigate(address)
    press("u")
    shows("tally", "1 yes · 1 no · 1 unsure")
    firefox.switch_to_window(first)
    shows("tally", "1 yes · 1 no · 1 unsure")

    write("report.html", page_of(sentences=range(5000, 6000)))
    firefox.refresh()
    shows("tally", "0 yes · 0 no · 0 unsure")
