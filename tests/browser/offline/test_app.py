"""The static site as a visitor meets it: the first visit, no signal, an update, and failures."""

import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from elocalc.web.offline import build
from tests.browser.checks import (
    accept,
    answered,
    assert_sound,
    headline,
    result,
    rows_of,
    share,
    use_menu,
    workbook,
)
from tests.hosting import CACHE, Files, Host, built
from tests.invented_list import imported

EXAMPLES = Path(__file__).parents[3] / "examples"
LINK = "?rating=1500&k=20&o1=1600&r1=0.5"  # FIDE's table gives 0.36, so 20 × 0.14


def kept(page):
    expect(page.locator("#offline")).to_contain_text("Ready for use offline")


def choose(page, name, data):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    page.locator("#file").set_input_files(file)


def test_one_visit_then_work_with_no_server(open_page, host, tmp_path):
    first = open_page(360)
    elsewhere = []
    first.context.on("request", lambda sent: host.address in sent.url or elsewhere.append(sent.url))
    first.goto("./")
    kept(first)
    host.stop()

    page = first.context.new_page()
    workers = []
    page.on("worker", lambda worker: workers.append(worker))
    page.goto(f"./{LINK}")
    expect(answered(page)).to_contain_text("+2.80")
    page.get_by_role("button", name="Add a game").click()
    page.keyboard.type("1500")
    result(page, "game 2", "Win")
    expect(answered(page)).to_contain_text("+12.80")
    assert_sound(page)

    use_menu(page, "Event")
    page.wait_for_selector("main[data-path=event]")
    choose(page, "open.trf", (EXAMPLES / "open.trf").read_bytes())
    expect(page.locator("main")).to_contain_text("Harbour Open")
    choose(page, "games.xlsx", workbook(tmp_path).read_bytes())
    accept(page)
    expect(page.locator("#players-table")).to_contain_text("+12.80")
    with page.expect_download() as download:
        share(page, "Download for Excel")
    assert download.value.path().read_bytes().startswith(b"PK")
    assert sum(each.url.endswith("/worker.js") for each in workers) == 1
    assert [address for address in elsewhere if not address.startswith("blob:")] == []


def test_the_first_figure_needs_no_engine(open_page, host):
    host.lost = ["/engine/"]
    page = open_page(360, service_workers="block")
    page.goto("./")
    page.locator("#rating").fill("1500")
    page.locator("#o1").fill("1600")
    expect(headline(page).locator(".value")).to_have_text(["+12.80", "+2.80", "-7.20"])
    result(page, "game 1", "Draw")
    expect(headline(page)).to_contain_text(re.compile(r"gain 3 points: 1503.*K 20 assumed"))
    expect(headline(page).locator(".value")).to_have_text(["+2.80", "+12.80", "-7.20"])
    page.click("#k-40")
    expect(headline(page)).to_contain_text("gain 6 points: 1506")
    expect(page.locator("#engine")).to_contain_text("needs a connection")
    assert_sound(page)

    page.goto("./?rating=1900&born=2011&o1=2350&r1=1&date=2026-11-05")
    expect(headline(page)).to_have_text("Waiting for the full calculator…")
    use_menu(page, "Reference")
    expect(page.locator("#pd")).to_be_visible()
    page.go_back()
    host.lost = []
    expect(headline(page)).to_contain_text("+36.80")
    expect(page.locator("#engine")).to_be_hidden()


def test_a_first_visit_loses_no_typing_and_shows_what_its_address_asks(open_page):
    page, held = open_page(360, service_workers="block"), []
    page.route("**/start.js", lambda route: held.append(route), times=1)
    page.goto("./", wait_until="commit")
    page.fill("#rating", "1500")
    page.get_by_role("button", name="Add a game").click()
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    page.wait_for_selector("main[style]")
    expect(page.locator("#rating")).to_have_value("1500")
    assert "action" not in page.url

    page.goto("./?rating=1500&o1=1600&r1=draw&o2=1700&r2=win")  # as the example has them
    expect(answered(page)).to_contain_text("+18.00")
    assert rows_of(page) == ["1600:0.5", "1700:1"]
    expect(page.locator(".rare :checked")).to_have_count(0)

    page.goto("./reference?k=40")
    expect(page.locator("[name=gains][open] summary")).to_have_text("K 40")


def test_a_browser_that_cannot_run_the_engine_says_so(open_page):
    page = open_page(360, service_workers="block")
    refused = {"body": b"\0" * 64, "content_type": "application/wasm"}
    page.context.route("**/*.wasm", lambda route: route.fulfill(**refused))
    page.goto(f"./{LINK}")
    expect(page.locator("#engine")).to_contain_text("cannot start in this browser")
    result(page, "game 1", "Win")
    expect(headline(page)).to_contain_text("+12.80")
    page.locator("#system").select_option("ecf")
    expect(headline(page)).to_have_text("This needs the full calculator.")


@pytest.mark.long
def test_a_host_may_redirect_an_address_and_know_no_media_type(open_page, monkeypatch):
    monkeypatch.setattr(Files, "extensions_map", dict.fromkeys((".wasm", ".mjs"), "text/plain"))
    page = open_page(service_workers="block")
    page.goto("./performance?o1=2000&r1=1&o2=2100&r2=0")
    expect(answered(page)).to_contain_text("2050")
    assert "/performance?" in page.url


@pytest.mark.long
def test_work_that_never_ends_is_stopped_and_nothing_typed_is_lost(open_page):
    page = open_page(service_workers="block")
    # The worker never hears of the file, and a minute passes at once.
    page.add_init_script("""
      const post = Worker.prototype.postMessage, later = setTimeout;
      let stuck = false;
      Worker.prototype.postMessage = function (message) {
        if (!message.contents.length) post.call(this, message);
      };
      window.hurry = () => { window.setTimeout = (call, time) => {
        if (time !== 60000 || stuck) return later(call, time);
        stuck = true;
        return later(call, 200);
      }; };""")
    page.goto(f"./{LINK}")
    answered(page)
    page.evaluate("hurry()")
    with page.expect_worker():
        choose(page, "games.csv", b"Opponent,Result\n1700,1\n")
    expect(page.locator("#notice")).to_contain_text("too much work for this device")
    assert rows_of(page) == ["1600:0.5"]
    result(page, "game 1", "Win")
    expect(answered(page)).to_contain_text("+12.80")


def test_the_servers_limits_hold(open_page):
    page = open_page(service_workers="block")
    page.goto("./event")
    page.wait_for_selector("html.scripted")
    choose(page, "huge.csv", b"x" * (21 * 2**20))
    expect(page.locator("#file-error")).to_contain_text("20 MB")


@pytest.mark.long
def test_an_update_keeps_the_open_tab_working_and_what_was_typed(open_page, host, newer):
    page = open_page()
    page.goto("./")
    page.locator("#rating").fill("1500")
    kept(page)
    host.publish(newer)
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.locator("#notice")).to_contain_text("A new version is ready")
    host.stop()
    use_menu(page, "Event")  # the open tab goes on with its own version's files
    page.wait_for_selector("main[data-path=event]")
    assert "app-newer" not in page.content()
    page.goto("./")
    expect(page.locator("#offline")).to_contain_text("Newly Ready")
    expect(page.locator("#rating")).to_have_value("1500")


def test_a_frame_on_another_site(open_page, host):
    page = open_page(400)
    page.goto("./embed")
    snippet = page.get_by_label("Put it on your site")
    expect(snippet).to_be_visible()  # the script shows it as it fills it in
    line = snippet.input_value()
    assert_sound(page)

    page = open_page(400)
    host.asked.clear()
    elsewhere = host.address.replace("127.0.0.1", "localhost") + "nothing"
    page.goto(elsewhere)
    page.set_content(line)
    frame = page.frame_locator("iframe")
    expect(frame.locator("html.scripted")).to_be_attached()
    assert not [path for path in host.asked if "/engine/" in path]
    frame.get_by_label("Your rating").fill("1500")
    for game, opponent, score in ((1, "1600", "Draw"), (2, "1500", "Win"), (3, "1500", "Win")):
        frame.get_by_label(f"Opponent's rating, game {game}").fill(opponent)
        frame.get_by_role("radiogroup").nth(game - 1).get_by_label(score).check()
    expect(frame.locator("#headline")).to_contain_text("+22.80")
    expect(frame.locator("#headline")).to_contain_text("2.5 / 3")


@pytest.mark.long
def test_a_rebuilt_site_searches_the_chosen_federations(open_page, tmp_path, monkeypatch):
    monkeypatch.setenv("ELOCALC_DATA_DIR", imported(tmp_path / "list"))
    folder = Path(shutil.copytree(built(), tmp_path / "site"))
    build.build(folder, CACHE, ["NOR"])
    assert len([*folder.glob("app-*")]) == 1
    with Host(folder) as host:
        page = open_page(360, service_workers="block")
        page.goto(f"{host.address}?o1=1655&r1=1")
        page.wait_for_selector("html.scripted")
        page.locator("#rating").fill("brand")
        offered = page.get_by_role("listbox", name="Players").get_by_role("option")
        expect(offered).to_have_text([re.compile("Brand")] * 3)  # not Hildebrand, GER
        offered.filter(has_text="Oda").click()
        expect(headline(page)).to_contain_text("+20.00")  # 40 × (1 − 0.5)
