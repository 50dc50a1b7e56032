"""My season on the static site in Chromium: from a tap on a result to the new figures."""

import json

from playwright.sync_api import sync_playwright

from benchmarks.bench_season import ten_years
from benchmarks.measure import Finding
from tests.browser.checks import launch
from tests.hosting import Host, built

ENTRY = """async () => {
  document.querySelector("#today").click();
  document.querySelector("#opponent-fide").value = "2000";
  const answered = new Promise((onEvent) => document.addEventListener("answered", onEvent));
  const start = performance.now();
  document.querySelector("#game-sheet .draw").click();
  const shown = performance.now() - start;
  await answered;
  return [performance.now() - start, shown];
}"""


def _entry(browser, address, games_a_year):
    """The best milliseconds until the answer, and until the game is on show."""
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        page.goto(f"{address}season")
        page.wait_for_selector("main[data-state]")
        backup = json.dumps(ten_years(games_a_year)).encode()
        file = {"name": "season.json", "mimeType": "application/json", "buffer": backup}
        page.set_input_files("#keeper-file", file)
        page.wait_for_selector("#standing .value", timeout=300_000)
        return list(map(min, zip(*(page.evaluate(ENTRY) for _ in range(3)), strict=True)))


def run():
    with Host(built()) as host, sync_playwright() as playwright:
        browser = launch(playwright)
        (small, shown), (large, _) = (_entry(browser, host.address, n) for n in (100, 1000))
    yield Finding("ten years of 100 games: an entry is on show", shown, "ms")
    yield Finding("ten years of 100 games: its answer has come", small, "ms")
    yield Finding("ten times the games", large / small, "×", 12, detail=f"{large:.0f} ms")
