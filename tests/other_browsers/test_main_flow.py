"""The static site's main flow in Firefox and WebKit: `make test-browsers`."""

import shutil
from pathlib import Path

import pytest

from tests.browser.checks import workbook
from tests.browser.offline.test_snapshot import FOUND, SPOIL, TYPED, assert_answers_as_the_server
from tests.hosting import Host, built
from tests.other_browsers import drivers
from tests.snapshots import KEPT, RESTORED

EXAMPLES = Path(__file__).parents[2] / "examples"
BROWSERS = {
    "firefox": (drivers.firefox, ("firefox-esr", "firefox")),
    "webkit": (drivers.webkit, ("WebKitWebDriver",)),
}
ANSWERED = "main.calculator[style]:not([data-waiting]) #headline"
# WebDriver cannot see a download, so the file is taken as the page hands it over.
CATCH_DOWNLOAD = """
const address = URL.createObjectURL;
let file;
URL.createObjectURL = (content) => address(file = content);
HTMLAnchorElement.prototype.click = async function () {
  window.saved = [this.download, await file.text()];
};
"""


@pytest.fixture(params=BROWSERS)
def browser(request, tmp_path):
    start, programs = BROWSERS[request.param]
    program = next(filter(None, map(shutil.which, programs)), None)
    assert program, f"{programs[0]} is missing: install firefox-esr, webkit2gtk-driver and xvfb"
    with start(program, tmp_path) as driver:
        yield driver


def test_one_visit_then_work_with_no_server(browser, tmp_path):
    with Host(built()) as host:
        browser.visit(host.address)
        browser.expect("footer", "Ready for use offline")

    browser.visit(f"{host.address}?rating=1500&k=20&o1=1600&r1=0.5")
    browser.expect(ANSWERED, "+2.80")  # FIDE's table gives 0.36, so 20 × 0.14
    browser.click("#add-row-1")
    browser.type("#o2", "1500")
    browser.click("[name=r2][value='1']")
    browser.expect(ANSWERED, "+12.80")

    browser.click("nav a[href$=event]")
    browser.type("main[data-path=event] #file", str(EXAMPLES / "open.trf"))
    browser.expect("main", "Harbour Open")
    browser.type("#file", str(workbook(tmp_path)))
    browser.click("#review-apply")
    browser.expect("#players-table", "+12.80")

    browser.run(CATCH_DOWNLOAD)
    browser.click("#share")
    browser.click("#export-csv")
    name, text = drivers.eventually(lambda: browser.run("return window.saved"))
    assert name.endswith(".csv")
    assert "12.8" in next(line for line in text.splitlines() if "Ada Dov" in line)

    browser.visit(host.address)
    browser.expect(ANSWERED, "+12.80")


def test_a_return_visit_starts_from_a_snapshot(browser, tmp_path):
    def visit():
        browser.visit(f"{host.address}?rating=1500&k=20&o1=1600&r1=0.5&name={TYPED}")
        browser.expect(ANSWERED, "2.8")
        return browser.evaluate(RESTORED)

    with Host(built()) as host:
        assert not visit()
        drivers.eventually(lambda: browser.evaluate(KEPT), seconds=120)

    assert visit()
    assert_answers_as_the_server(browser, tmp_path)
    assert browser.evaluate(FOUND, ["2025-06-15", "Quux"]) == ["2025-06-15"]
    browser.evaluate(SPOIL, [20_000_000, False])
    assert not visit()
