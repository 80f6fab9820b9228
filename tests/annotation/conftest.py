import pytest
from playwright.sync_api import sync_playwright
from report_pages import CHROMIUM, page_of


@pytest.fixture(scope="module")
def browser():
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=quiet)


@pytest.fixture
def page(browser):
    page, faults = browser.new_context(offline=True).new_page(), []
    page.context.on("weberror", lambda error: faults.append(error.error))
    page.on("request", lambda request: request.url.startswith(("file:", "blob:")) or faults.append(request.url))
    yield page
    page.context.close()
    assert faults == []


@pytest.fixture
def show(page, write, tmp_path):
    """Opens a new report, under a name of its own, in the same browser."""

    def open_report(*arguments, **about):
        name = f"{len(list(tmp_path.iterdir()))}.html"
        page.goto(write(name, page_of(*arguments, **about)).as_uri())
        return page

    return open_report
