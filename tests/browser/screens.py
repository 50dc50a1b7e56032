"""Walks that stop at each page and dialog, in any language. Each stop yields its name."""

import zipfile
from pathlib import Path

from tests.browser.checks import answered
from tests.browser.held import HARBOUR, chosen, settled
from tests.browser.online import Online
from tests.event.test_rounds import MASTERS
from tests.released.browser import recording, restore

EXAMPLES = Path(__file__).parents[2] / "examples"
GAMES = "rating=2250&k=20&date=2026-01-10&o1=2400&r1=1&o2=2300&o3=unrated&r3=0"


def _visits(page, home, addresses):
    for address in addresses:
        page.goto(home + address, wait_until="networkidle")
        yield address


def _opened(page, button):
    """Stops at the dialog or menu that a button opens, and closes it."""
    page.locator(button).locator("visible=true").first.click()
    page.wait_for_selector("dialog[open] h2, :popover-open")
    yield button
    page.keyboard.press("Escape")
    page.wait_for_selector("dialog[open], :popover-open", state="detached")


def _review(page, file):
    """Stops at a file's review, and leaves it open."""
    page.set_input_files("#file", file)
    page.wait_for_selector("#step[open] .closing")
    yield f"the review of {file.name}"


def _downloaded(page, button):
    with page.expect_download() as download:
        page.click(button)
    return download.value.path()


def first_answer(page, home):
    yield from _visits(page, home, ["?rating=1500&o1=1700&r1=1", f"embed?{GAMES}"])


def first_visit(page, home):
    pages = ["", "season", "history", "event", "club", "players", "reference", "nowhere"]
    yield from _visits(page, home, pages)
    if page.is_visible(".menu"):
        yield from _opened(page, ".menu")


def calculator(page, home):
    views = [f"{view}?{GAMES}" for view in ("performance", "norm", "plan", "initial")]
    systems = [f"?system={name}&{GAMES}" for name in ("dwz", "uscf", "glicko2", "fide")]
    yield from _visits(page, home, ["?rating=99999&o1=900", *views, *systems])
    page.check("#rare")
    page.click("#add-event")
    answered(page)
    yield "two events, with forfeits and names"
    yield from _opened(page, "#share")
    yield from _review(page, EXAMPLES / "my-games.csv")


def released(page, home):
    restore(page, recording()["storage"])
    yield from _visits(page, home, ["", "history", "event", "club", "season"])
    page.click("#everyone")
    page.wait_for_selector("#group:not([data-stale]) tbody tr")
    yield "everyone"
    page.click("#group [data-do=import]")
    yield from _review(page, EXAMPLES / "open.trf")
    page.keyboard.press("Escape")
    page.set_input_files("#keeper-file", EXAMPLES / "season.json")
    page.wait_for_selector("#keeper-load[open]")
    yield "merge or replace"


def season(page, home):
    page.clock.set_fixed_time("2026-12-20T12:00:00")
    page.goto(f"{home}season")
    yield from _opened(page, ".welcome [data-do=player]")
    page.set_input_files("#keeper-file", EXAMPLES / "season.json")
    page.wait_for_selector("main:not([data-stale]) #standing section")
    for view, buttons in {
        "games": ["#events .games .line", ".tools [data-do=event]", ".whose [data-do=edit]"],
        "ratings": ["#published button"],
        "goals": ["[data-do=targets]", "[data-do=norm]"],
        "history": ["#history-share", ".tools [data-do=import]"],
        "backup": ["#backup [data-keeper=erase]"],
    }.items():
        page.click(f".tabs [data-view={view}]")
        page.wait_for_selector("#panel[data-stale]:visible", state="detached")
        yield view
        for button in buttons:
            yield from _opened(page, button)
    yield from _review(page, EXAMPLES / "my-games.csv")


def event(page, home):
    page.goto(f"{home}event")
    settled(page)
    page.set_input_files("#file", HARBOUR)
    page.click(".edit button")
    yield "a correction"
    yield from _opened(page, "#share")
    page.click("#share")
    published = _downloaded(page, "#export-html").read_text("utf-8")
    page.click("#players-table .link")
    page.wait_for_selector("#own-correction")
    yield "one player"
    page.set_input_files("#file", chosen("masters.csv", MASTERS))
    page.wait_for_selector("#step[open] .closing")
    yield "the review of another event"
    page.click("#step .closing .primary")
    page.wait_for_selector("#open-sheets")
    settled(page)
    yield "norms"
    page.click("#open-sheets")
    page.wait_for_selector(".norm-sheet")
    yield "norm sheets"
    page.goto("about:blank")
    page.set_content(published)
    yield "published"


def dwz_event(page, home):
    page.goto(f"{home}event")
    settled(page)
    page.set_input_files("#file", EXAMPLES / "dwz-open.csv")
    page.wait_for_selector("#players-table")
    page.click("#group-settings:not([open]) summary")
    page.select_option("#system", "dwz")
    settled(page)
    page.set_input_files("#players", EXAMPLES / "dwz-players.csv")
    page.wait_for_selector("#players-held", state="attached")
    settled(page)
    page.click(".edit button")
    yield "a correction"
    page.click("#players-table .link")
    page.wait_for_selector("#own-correction")
    yield "one player"


def club(page, home):
    page.goto(f"{home}club")
    page.wait_for_selector("main[data-state]")
    yield from _review(page, EXAMPLES / "club.xlsx")
    page.locator("#review-queried select").first.select_option(index=1)
    page.click("#review-apply")
    for view, buttons in {
        "list": ["#club-type", ".heading [data-step]", "#club-since-button", "#club-share"],
        "results": [".played button"],
        "members": ["#club-view .link"],
    }.items():
        page.click(f".tabs [data-view={view}]")
        page.wait_for_selector(f"main:not([data-stale]) [data-shows={view}]")
        yield view
        for button in buttons:
            yield from _opened(page, button)
    page.click(".tabs [data-view=list]")
    yield from _opened(page, "#club-compare-button")
    with zipfile.ZipFile(_downloaded(page, "[data-download=site]")) as site:
        # Every page at the top, and one from each folder.
        names = {Path(name).parent.name or name: name for name in site.namelist()}
        page.goto("about:blank")
        for name in names.values():
            if name.endswith(".html"):
                page.set_content(site.read(name).decode())
                page.add_style_tag(content=site.read("style.css").decode())
                yield f"published {name}"


def look_ups(page, home):
    Online(page)
    page.goto(home)
    answered(page)
    page.fill("#rating", "ada dov")
    page.click("#rating-error button")
    page.wait_for_selector("#lookup .found")
    yield "players"
    page.goto(home)
    answered(page)
    page.click("#group-file summary")
    page.click("#group-file [data-look-up]")
    for name, shown in (("nobody", "#lookup-fault:not(:empty)"), ("adadov", "#lookup .rating")):
        page.fill("#lookup-text", name)
        page.locator("#lookup [name=site]").first.click()
        page.wait_for_selector(shown)
        yield name
    page.goto(f"{home}event")
    settled(page)
    yield from _opened(page, "[data-look-up]")


WALKS = [first_answer, first_visit, calculator, released, season, event, dwz_event, club, look_ups]
