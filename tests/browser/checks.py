"""What the browser tests share."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import xlsxwriter
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.loopback import ARGUMENTS, GUARD

PATIENCE = 60_000  # milliseconds: enough for the engine to start on a busy machine
expect.set_options(timeout=PATIENCE)


def launch(playwright):
    """The system's Chromium, or else Playwright's. The headless shell opens pages far sooner."""
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    return GUARD.watch(playwright.chromium.launch(executable_path=program, args=ARGUMENTS))


@contextmanager
def serving(*options, program=(sys.executable, "-m", "elocalc"), cwd=None, **environment):
    """Runs `elocalc serve` on a free port, and yields its address."""
    command = [*program, "serve", "--port", "0", *options]
    env = os.environ | environment
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env, cwd=cwd) as server:
        try:
            yield re.search(r"http://\S+", server.stdout.readline())[0]
        finally:
            server.terminate()


def assert_fits(page):
    width = page.evaluate("document.documentElement.scrollWidth")
    assert width <= page.viewport_size["width"], "the page scrolls sideways"


def assert_sound(page):
    """No sideways scroll, and no accessibility violation."""
    assert_fits(page)
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()


def headline(page):
    return page.locator("#headline")


def answered(page):
    """Waits until the scripts run and the answer on show is that of the form."""
    page.wait_for_selector("main.calculator[style]:not([data-waiting])")
    return headline(page)


def result(page, game, label):
    page.get_by_role("radiogroup", name=f"Result, {game}").get_by_label(label, exact=True).check()


def turn_to(page, view):
    page.get_by_role("navigation", name="Views").get_by_role("button", name=view).click()


def use_menu(page, label):
    if (button := page.get_by_role("button", name="Menu")).is_visible():
        button.click()
    page.get_by_role("navigation", name="Pages").get_by_role("link", name=label).click()


def unfold(page, heading):
    summary = page.locator("summary", has_text=heading).first
    if summary.locator("xpath=..").get_attribute("open") is None:
        summary.click()


def share(page, label):
    page.get_by_role("button", name="Share", exact=True).click()
    page.get_by_role("button", name=label).click()


def accept(page):
    """Takes the review as it stands."""
    page.click("#review-apply")
    expect(page.locator("dialog[open]")).to_have_count(0)


def paste(page, text):
    """Gives the calculator a paste, and accepts its review."""
    unfold(page, "Import games from a file")
    unfold(page, "Or paste")
    page.fill("#paste", text)
    page.click("#read")
    accept(page)


def give(page, name, data, player=None):
    """Gives the calculator a file, which leaves its review open."""
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    page.set_input_files("#file", file)
    if player:
        page.get_by_label("Whose games are these?").select_option(player)


def rows_of(page):
    """Each row's opponent and result, as the form shows them."""
    return page.eval_on_selector_all(
        ".row",
        "rows => rows.map(row => `${row.querySelector('input').value}:`"
        " + row.querySelector('[type=radio]:checked').value)",
    )


def workbook(folder):
    """One game, which at K 20 is worth 12.80."""
    with xlsxwriter.Workbook(path := folder / "games.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["White", "White Elo", "Black", "Black Elo", "Result"])
        sheet.write_row(1, 0, ["Ada Dov", 1500, "Ben Ek", 1600, "1-0"])
    return path


class Line:
    """The calculator's questions get through, are held up, or fail."""

    def __init__(self, page):
        self.state, self._held = "sound", []
        page.context.route(re.compile(r"[?&]part=answer"), self._take)

    def _take(self, route):
        if self.state == "slow":
            self._held.append(route)
        elif self.state == "dead":
            route.abort()
        else:
            route.continue_()

    def set(self, state):
        """What was held up then arrives, the oldest last."""
        self.state = state
        while self._held and state != "slow":
            self._take(self._held.pop())
