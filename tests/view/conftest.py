import os
import shutil
from itertools import count

import pytest
from playwright.sync_api import sync_playwright


# Playwright keeps an event loop running, which must not outlive the tests that need it.
@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        reason = "needs chromium on PATH"
        if os.environ.get("BIOEE_REQUIRE_TEST_DATA"):
            pytest.fail(reason)
        pytest.skip(reason)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="module")
def tab(browser):
    return browser.new_page()


@pytest.fixture
def open_page(tab, tmp_path):
    """Opens HTML in the browser, and fails the test on any script error or outside request."""
    faults, numbers = [], count()
    listeners = {
        "pageerror": lambda error: faults.append(error.stack),
        "console": lambda message: faults.append(message.text),
        "request": lambda request: request.is_navigation_request() or faults.append(request.url),
    }
    for name, listener in listeners.items():
        tab.on(name, listener)

    def open_page(html, width=1100):
        path = tmp_path / f"{next(numbers)}.html"
        path.write_text(html, encoding="utf-8")
        tab.set_viewport_size({"width": width, "height": 900})
        tab.mouse.move(0, 0)
        tab.goto(path.as_uri())
        tab.frames[-1].wait_for_selector("svg, main:empty", state="attached")
        return tab

    yield open_page
    for name, listener in listeners.items():
        tab.remove_listener(name, listener)
    assert faults == []
