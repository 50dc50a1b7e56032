"""A real server on loopback and a real browser, at a phone's and a desktop's width."""

import pytest
from playwright.sync_api import Error, sync_playwright

from tests.browser.checks import PATIENCE, Line, launch, serving
from tests.browser.loopback import GUARD
from tests.shared import unavailable


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        try:
            chromium = launch(playwright)
        except Error:
            unavailable("no Chromium: install it, or run `.venv/bin/playwright install chromium`")
        yield chromium
        chromium.close()


@pytest.fixture(autouse=True)
def _stays_on_loopback():
    yield
    GUARD.check()


@pytest.fixture(scope="package")
def site(browser):
    with serving() as address:
        yield address


@pytest.fixture
def open_page(browser, site):
    """Opens pages, and fails the test on a script error or anything that the policy blocked."""
    contexts, faults = [], []

    def opened(width=1280, **options):
        options = {"base_url": site, "viewport": {"width": width, "height": 740}, **options}
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        return page

    yield opened
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture(params=[360, 1280])
def width(request):
    return request.param


@pytest.fixture
def page(open_page, width):
    return open_page(width)


@pytest.fixture
def plain_page(open_page, width):
    """With JavaScript off."""
    return open_page(width, java_script_enabled=False)


@pytest.fixture
def line():
    """Makes the `Line` between a page's browser and whatever answers it."""
    return Line
