"""A return visit to the static site, against the start of Pyodide alone."""

import shutil
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.bench_site import LINK, open_timed
from benchmarks.browser import host_of
from benchmarks.measure import Finding
from tests.browser.checks import launch
from tests.hosting import built
from tests.snapshots import RESTORED, wait_for_snapshot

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
        first, runtime = _starts(launch(playwright), folder)
    what = "a return visit's first answer, of Pyodide's start"
    yield Finding(what, first / runtime, "×", 0.8, detail=f"{first:.2f} s against {runtime:.2f} s")


def _starts(browser, folder):
    """The median seconds to our first answer, and to the bare runtime."""
    with host_of(folder) as host, browser.new_context() as ours, browser.new_context() as plain:
        page, _ = open_timed(ours, host.address + LINK)
        wait_for_snapshot(page)
        page.close()
        times = {ours: [], plain: []}
        for _ in range(9):
            for context, address in ((ours, LINK), (plain, "bare/runtime/")):
                page, marks = open_timed(context, host.address + address)
                assert context is plain or page.evaluate(RESTORED)
                times[context].append(marks["answer"])
                page.close()
    return [statistics.median(each[2:]) for each in times.values()]
