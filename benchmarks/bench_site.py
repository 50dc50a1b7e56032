"""The static site in Chromium: what a first visit weighs, and how soon a visit answers."""

import gzip
import shutil
import statistics
import tempfile
from datetime import date
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.browser import Line, host_of, slowed
from benchmarks.measure import Finding, best_times
from elocalc.web import routes
from elocalc.web.http import Request
from tests.browser.checks import launch
from tests.hosting import built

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
ENGINE = "await import(new URL('engine.js', document.querySelector('script[src]').src))"
LATER = f"""async (link) => {{
  const {{ askEngine, engine }} = {ENGINE};
  const url = new URL(link, location.href);
  let best = Infinity;
  for (let round = 0; round < 10; round++) {{
    const start = performance.now();
    for (let n = 0; n < 20; n++) await (await askEngine(url, {{ method: "GET" }})).text();
    best = Math.min(best, (performance.now() - start) / 20);
  }}
  return [best / 1000, engine.memory];
}}"""
BARE_PAGE = """<script>
new Worker("worker.js", { type: "module" }).onmessage = () => { marks.answer = performance.now(); };
</script>"""
# The site's own copy of the runtime, whose standard modules are bytecode too, without elocalc.
BARE_WORKER = """
const here = (address) => new URL(address, import.meta.url).href;
const built = await (await fetch(here("engine.json"))).json();
const [{ loadPyodide }, main] = await Promise.all(
  ["pyodide.js", "pyodide.asm.js"].map((name) => import(here(built.runtime + name))),
);
await loadPyodide({
  indexURL: here(built.runtime),
  stdLibURL: here(built.boot),
  lockFileContents: built.lock,
  createPyodideModule: main.default,
});
postMessage(0);
"""


def run():
    with tempfile.TemporaryDirectory() as place, sync_playwright() as playwright:
        folder = Path(shutil.copytree(built(), Path(place, "site")))
        (described,) = folder.glob("app-*/offline/engine.json")
        (bare := folder / "bare/runtime").mkdir(parents=True)
        shutil.copy(described, bare)
        (bare / "index.html").write_text(BARE_PAGE)
        (bare / "worker.js").write_text(BARE_WORKER)
        browser = launch(playwright)
        yield from _weights(browser, folder)
        yield from _speed(browser, folder)
        yield from _on_a_slow_phone(browser, folder)


def _visit(context, address, mark="answer"):
    """The page, and the seconds from its start to each mark."""
    page = context.new_page()
    page.add_init_script(MARKS)
    page.goto(address, wait_until="commit")
    while mark not in (marks := page.evaluate("window.marks ?? {}")):
        page.wait_for_timeout(100)
    return page, {name: time / 1000 for name, time in marks.items()}


def _kept(page):
    page.get_by_text("Ready for use offline").wait_for(timeout=300_000)


def _weights(browser, folder):
    for what, mark, lost, unit, size, most in (
        ("before the first figure, with the engine blocked", "figure", ["/engine/"], "KB", 1e3, 60),
        ("before the first full answer", "answer", [], "MB", 1e6, 6.5),
    ):
        with host_of(folder) as host, browser.new_context(service_workers="block") as context:
            host.lost = lost
            _visit(context, host.address + LINK, mark)
            yield Finding(f"compressed, {what}", host.sent / size, unit, most)
    files = [file for file in built().rglob("*") if file.is_file()]
    whole = sum(min(file.stat().st_size, len(gzip.compress(file.read_bytes()))) for file in files)
    yield Finding("compressed, the whole site", whole / 1e6, "MB")


def _speed(browser, folder):
    with host_of(folder) as host, browser.new_context() as ours, browser.new_context() as plain:
        page, _ = _visit(ours, host.address + LINK)
        _kept(page)
        later, memory = page.evaluate(LATER, LINK)
        page.close()
        times = {ours: [], plain: []}
        for _ in range(9):
            for context, address in ((ours, LINK), (plain, "bare/runtime/")):
                page, marks = _visit(context, host.address + address)
                times[context].append(marks["answer"])
                page.close()
    first, bare = (statistics.median(each[2:]) for each in times.values())
    detail = f"{first:.2f} s against {bare:.2f} s"
    yield Finding(
        "a return visit's first answer, of Pyodide's start", first / bare, "×", 1.5, detail=detail
    )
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
            page, marks = _visit(context, host.address + LINK)
            for mark, what in (("figure", "first figure"), ("answer", "full answer")):
                yield Finding(
                    f"slowed fourfold at 1.6 Mbit/s, {visit} visit, {what}", marks[mark], "s"
                )
            _kept(page)
            page.close()
