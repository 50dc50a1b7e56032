"""The Club page on the static site, in Chromium: from Publish to the website's zip."""

import json
import time
from datetime import date

from playwright.sync_api import sync_playwright

from benchmarks.measure import Finding
from tests.browser.checks import launch
from tests.browser.club import choose, open_club, press
from tests.club.invented import csv_of, evenings, names
from tests.club.officer import Officer
from tests.hosting import Host, built

PATIENCE = 900_000  # milliseconds
WATCH = """() => {
  window.watched = { told: [performance.now()], pause: 0 };
  addEventListener("work-progress", () => watched.told.push(performance.now()));
  new PerformanceObserver((tasks) => {
    for (const task of tasks.getEntries()) watched.pause = Math.max(watched.pause, task.duration);
  }).observe({ type: "longtask" });
}"""
WATCHED = """() => {
  const told = [...watched.told, performance.now()];
  return [watched.pause, Math.max(...told.slice(1).map((time, at) => time - told[at]))];
}"""


def run():
    with sync_playwright() as playwright, Host(built()) as host:
        browser = launch(playwright)
        small, *_ = _published(browser, host, 200, repeat=3)
        yield Finding("to rate and publish 200 members and 10,000 games", small, "s")
        large, pause, silence = _published(browser, host, 2000, repeat=1)
    yield Finding("ten times both, of that", large / small, "×", 12, detail=f"{large:.1f} s")
    yield Finding("meanwhile, the page's longest pause", pause / 1000, "s", 1)
    yield Finding("meanwhile, the longest time without news of progress", silence / 1000, "s", 30)


def _published(browser, host, members, repeat):
    """The least seconds, and in milliseconds the page's longest pause and silence."""
    club = Officer()
    # Listed first, so that none of the look-alikes among so many names is queried.
    club.drop(csv_of([(name, "") for name in names(members)], ("Player", "Rating")), "members.csv")
    club.drop(evenings(names(members), 250, members // 5, first=date(2021, 9, 2)))
    with browser.new_context(base_url=host.address, service_workers="block") as context:
        page = context.new_page()
        page.set_default_timeout(PATIENCE)
        backup = json.dumps(club.club, separators=(",", ":")).encode()
        choose(open_club(page), "backup.json", backup, "#keeper-file")
        page.get_by_text(f"{50 * members:,} games rated").wait_for()
        page.evaluate(WATCH)
        times = []
        for _ in range(repeat):
            start = time.perf_counter()
            with page.expect_download():
                press(page, "Publish the website")
            times.append(time.perf_counter() - start)
        return min(times), *page.evaluate(WATCHED)
