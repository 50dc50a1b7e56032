"""The static site in Chromium: what a first visit weighs, and how soon a visit answers."""

import gzip
from datetime import date

from playwright.sync_api import sync_playwright

from benchmarks.browser import Line, host_of, slowed
from benchmarks.measure import Finding, best_times
from elocalc.web import locales, routes
from elocalc.web.http import Request
from tests.browser.checks import launch
from tests.hosting import built
from tests.snapshots import ENGINE, wait_for_snapshot

GAMES = [("rating", "1800"), ("date", str(date.today()))] + [
    (f"{side}{number}", value)
    for number in range(1, 10)
    for side, value in (("o", str(1650 + 40 * number)), ("r", ("1", "0.5", "0")[number % 3]))
]
LINK = "?" + "&".join(map("=".join, GAMES))
MARKS = """
window.marks = {};
addEventListener("answered", () => { marks.answer ??= performance.now(); }, true);
new MutationObserver(() => {
  if (document.querySelector("#headline .value")) marks.figure ??= performance.now();
}).observe(document, { childList: true, subtree: true });
"""
LATER = f"""async (link) => {{
  const {{ askEngine, engine }} = await {ENGINE};
  const url = new URL(link, location.href);
  let best = Infinity;
  for (let round = 0; round < 10; round++) {{
    const start = performance.now();
    for (let n = 0; n < 20; n++) await (await askEngine(url, {{ method: "GET" }})).text();
    best = Math.min(best, (performance.now() - start) / 20);
  }}
  return [best / 1000, engine.memory];
}}"""


def run():
    with sync_playwright() as playwright:
        browser, folder = launch(playwright), built()
        yield from _weights(browser, folder)
        yield from _later_answers(browser, folder)
        yield from _on_a_slow_phone(browser, folder)


def open_timed(context, address, mark="answer"):
    """The page, and the seconds from its start to each mark."""
    page = context.new_page()
    page.add_init_script(MARKS)
    page.goto(address, wait_until="commit")
    while mark not in (marks := page.evaluate("window.marks ?? {}")):
        page.wait_for_timeout(100)
    return page, {name: time / 1000 for name, time in marks.items()}


def _kept(page):
    page.locator("#offline", has_text="Ready for use offline").wait_for(timeout=300_000)
    wait_for_snapshot(page)


def _weights(browser, folder):
    def sent(language, mark, lost=()):
        with host_of(folder) as host, browser.new_context(service_workers="block") as context:
            host.lost = lost
            open_timed(context, host.address + language.folder + LINK, mark)
            return host.sent

    english, *others = locales.offered()
    for language in (english, *others):
        what = f"compressed, before the first figure, with the engine blocked, {language.code}"
        yield Finding(what, sent(language, "figure", ["/engine/"]) / 1e3, "KB", 60)
    plain = sent(english, "answer")
    yield Finding("compressed, before the first full answer", plain / 1e6, "MB", 6.5)
    for language in others:
        more = sent(language, "answer") - plain
        yield Finding(f"what {language.code} adds to that", more / 1e3, "KB", 150)
    files = [file for file in built().rglob("*") if file.is_file()]
    whole = sum(min(file.stat().st_size, len(gzip.compress(file.read_bytes()))) for file in files)
    yield Finding("compressed, the whole site", whole / 1e6, "MB")


def _later_answers(browser, folder):
    with host_of(folder) as host, browser.new_context(service_workers="block") as context:
        page, _ = open_timed(context, host.address + LINK)
        later, memory = page.evaluate(LATER, LINK)
    (native,) = best_times(
        lambda: [routes.respond(Request("", GAMES)) for _ in range(20)], repeat=10
    )
    detail = f"{1000 * later:.1f} ms against {50 * native:.1f} ms"
    yield Finding(
        "a later answer, of the same in CPython", later / (native / 20), "×", 2, detail=detail
    )
    yield Finding("the worker's WebAssembly memory", memory / 1e6, "MB")


def _on_a_slow_phone(browser, folder):
    line = Line(bits_per_second=1.6e6, delay=0.15)
    with host_of(folder, line) as host, browser.new_context() as context, slowed(browser, 4):
        for visit in ("first", "return"):
            page, marks = open_timed(context, host.address + LINK)
            for mark, what in (("figure", "first figure"), ("answer", "full answer")):
                yield Finding(
                    f"slowed fourfold at 1.6 Mbit/s, {visit} visit, {what}", marks[mark], "s"
                )
            _kept(page)
            page.close()
