"""The offline copy through updates and dropped downloads, on a site with no engine to wait for."""

import os
import re

import pytest
from playwright.sync_api import expect

from elocalc.report.templating import environment
from elocalc.web.assets import static_files
from elocalc.web.offline.build import with_service_worker
from tests.hosting import Host

NEEDED = r"(kit/\w+|offline/install|\w+)\.js"
WORDS = "".join(
    environment("elocalc.web").get_template(name).render()
    for name in ("kit/words.html", "offline_words.html")
)
START = b"""
import { holdVersion, keepOffline } from "./offline/install.js";
holdVersion();
keepOffline();
"""
UPDATE = """async () => {
  const worker = (await (await navigator.serviceWorker.ready).update()).installing;
  while (worker?.state === "installing") await new Promise((resolve) => setTimeout(resolve, 20));
  return worker?.state;
}"""


def write_site(folder, number):
    assets = f"app-{number}/"
    scripts = (each for each in static_files().items() if re.match(NEEDED, each[0]))
    files = {assets + name: data for name, data in scripts}
    files |= {f"{assets}start.js": START, f"{assets}later.txt": f"Version {number}".encode()}
    page = f"""<!doctype html><meta charset="utf-8"><link rel="home" href="./">
        <script type="module" src="{assets}start.js"></script>
        <h1>Version {number}</h1><p id="offline"></p><div id="notice"></div>{WORDS}"""
    drawn = {"index.html": page.encode(), "manifest.json": f'"{assets}"'.encode()}
    whole = with_service_worker(files, drawn, assets, {"": "index.html"})
    for name, data in whole.items():
        (file := folder / str(number) / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data)
        later = file.stat().st_mtime + 2 * number  # a host tells versions apart by whole seconds
        os.utime(file, (later, later))
    return folder / str(number)


@pytest.fixture
def host(browser, tmp_path):
    with Host(write_site(tmp_path, 1)) as started:
        yield started


@pytest.fixture
def site(host):
    return host.address


def visit(page):
    page.goto("./")
    expect(page.locator("#offline")).to_contain_text("Ready for use offline")
    return page


def update(page, host, folder):
    host.publish(folder)
    page.evaluate(UPDATE)


def versions_kept(page):
    kept = (
        "numbers => Promise.all(numbers.map(n => caches.match(`app-${n}/later.txt`).then(Boolean)))"
    )
    return [n for n, found in enumerate(page.evaluate(kept, [1, 2, 3, 4, 5]), 1) if found]


def test_an_open_tab_keeps_its_files_and_no_other_old_version_stays(open_page, host, tmp_path):
    old = visit(open_page())
    for number in (2, 3, 4):
        update(old, host, write_site(tmp_path, number))
    expect(old.locator("#notice")).to_contain_text("A new version is ready")
    host.stop()
    assert old.evaluate("fetch('app-1/later.txt').then(got => got.text())") == "Version 1"
    assert versions_kept(old) == [1, 3, 4]

    new = visit(old.context.new_page())
    expect(new.locator("h1")).to_have_text("Version 4")
    old.close()
    update(new, host, write_site(tmp_path, 5))
    assert versions_kept(new) == [4, 5]


def test_checks_that_overlap_bring_the_new_version(open_page, host, tmp_path):
    page = visit(open_page())
    other = visit(page.context.new_page())
    host.publish(write_site(tmp_path, 2))
    for tab in (page, other, page):
        tab.evaluate("for (const _ of [1, 2]) dispatchEvent(new Event('online'))")
    expect(other.locator("#notice")).to_contain_text("A new version is ready")
    host.stop()
    for tab in (page, other):
        tab.get_by_role("button", name="Reload").click()
        expect(tab.locator("h1")).to_have_text("Version 2")


def test_a_dropped_download_is_tried_again_within_seconds(open_page, host):
    host.lost = ["later.txt"]
    page = open_page()
    page.clock.install()
    page.goto("./")
    expect(page.locator("#offline")).to_contain_text("not saved")
    host.lost = []
    page.clock.run_for(10_000)
    expect(page.locator("#offline")).to_contain_text("Ready for use offline", timeout=20_000)


def test_an_update_arrives_whole_or_not_at_all(open_page, host, tmp_path):
    page = visit(open_page())
    host.lost = ["app-2/later.txt"]
    host.publish(write_site(tmp_path, 2))
    page.evaluate(UPDATE)
    expect(visit(page).locator("h1")).to_have_text("Version 1")
    assert versions_kept(page) == [1]
    host.lost = []
    page.evaluate("dispatchEvent(new Event('online'))")
    page.get_by_role("button", name="Reload").click()
    expect(page.locator("h1")).to_have_text("Version 2")
