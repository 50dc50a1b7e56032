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


# The answer to an entry, and then the time that the table of everyone takes to have it.
GROUP_ENTRY = f"""async () => {{
  const everyone = async () => {{
    const answered = new Promise((onEvent) => document.addEventListener("answered", onEvent));
    document.querySelector("#everyone").click();
    await answered;
  }};
  const [entered] = await ({ENTRY})();
  const start = performance.now();
  await everyone();
  const tabled = performance.now() - start;
  const back = new Promise((onEvent) => document.addEventListener("answered", onEvent));
  document.querySelector("#players button").click();
  await back;
  return [entered, tabled];
}}"""


def group_of(count):
    """Players with 100 games each."""
    season = ten_years(10)
    (player,) = season["players"]
    return season | {"players": [player | {"name": f"Pupil {n}"} for n in range(count)]}


def _entry(browser, address, season, entry=ENTRY):
    """The best milliseconds of each step that `entry` times."""
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        page.goto(f"{address}season")
        page.wait_for_selector("main[data-state]")
        backup = json.dumps(season).encode()
        file = {"name": "season.json", "mimeType": "application/json", "buffer": backup}
        page.set_input_files("#keeper-file", file)
        page.wait_for_selector("#standing .value", timeout=300_000)
        return list(map(min, zip(*(page.evaluate(entry) for _ in range(4)), strict=True)))


def run():
    with Host(built()) as host, sync_playwright() as playwright:
        browser = launch(playwright)
        (small, shown), (large, _) = (
            _entry(browser, host.address, ten_years(n)) for n in (100, 1000)
        )
        alone, _ = _entry(browser, host.address, group_of(1))
        among, table = _entry(browser, host.address, group_of(30), GROUP_ENTRY)
    yield Finding("ten years of 100 games: an entry is on show", shown, "ms")
    yield Finding("ten years of 100 games: its answer has come", small, "ms")
    yield Finding("ten times the games", large / small, "×", 12, detail=f"{large:.0f} ms")
    for name, taken in (("an entry's answer", among), ("the table after an entry", table)):
        detail = f"{taken:.0f} ms against {alone:.0f} ms for one player"
        yield Finding(f"30 players: {name}", taken / alone, "×", 2, detail=detail)
