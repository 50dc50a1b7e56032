"""The static site's main flow in Firefox and WebKit: `make test-browsers`."""

import shutil
from pathlib import Path

import pytest

from tests.hosting import Host, built
from tests.other_browsers import drivers

EXAMPLES = Path(__file__).parents[2] / "examples"
BROWSERS = {
    "firefox": (drivers.firefox, ("firefox-esr", "firefox")),
    "webkit": (drivers.webkit, ("WebKitWebDriver",)),
}


@pytest.fixture(params=BROWSERS)
def browser(request, tmp_path):
    start, programs = BROWSERS[request.param]
    program = next(filter(None, map(shutil.which, programs)), None)
    assert program, f"{programs[0]} is missing: install firefox-esr, webkit2gtk-driver and xvfb"
    with start(program, tmp_path) as driver:
        yield driver


def test_one_visit_then_work_with_no_server(browser):
    with Host(built()) as host:
        browser.visit(f"{host.address}event")
        browser.expect("footer", "Ready for use offline")
    browser.visit(f"{host.address}event")
    browser.type("input[type=file]", str(EXAMPLES / "open.trf"))
    browser.expect("main", "Players")
    print(browser.run("return navigator.userAgent + document.body.innerText")[:600])
