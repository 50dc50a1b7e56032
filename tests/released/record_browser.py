"""Makes `browser.json` by using every page of commit 9598734 in Chromium.

Run it with that commit's source: `python -m tests.released.record_browser PATH/TO/src`. It shares
no selector with the browser tests, since those follow today's pages.
"""

import json
import sys

from playwright.sync_api import expect, sync_playwright

from tests.browser.checks import launch, serving
from tests.released.browser import DAY, RECORDING, storage_of
from tests.released.surface import FILES

UNFOLD = "each => each.closest('details')?.setAttribute('open', '')"
CLUB_GAMES = """date,white,black,result
2026-08-06,Ada Dov,Ben Ek,1-0
2026-08-06,Cyd Lune,Dev Rao,1/2-1/2
2026-08-13,Ben Ek,Cyd Lune,0-1
2026-08-13,Dev Rao,Ada Dov,1-0
"""


def tap(place, name):
    place.get_by_role("button", name=name).locator("visible=true").first.click()


def type_in(page, fields):
    for name, value in fields.items():
        control = page.locator(f"[id='{name}']")
        control.evaluate(UNFOLD)
        control.fill(value)


def downloaded(page, button):
    with page.expect_download() as download:
        tap(page, button)
    return download.value.path().read_text("utf-8")


def figures(page):
    page.wait_for_selector("main:not([data-waiting]) #headline .value")
    return page.locator("#headline .value").all_inner_texts()


def type_games(page, *games):
    for number, (opponent, result) in enumerate(games, 1):
        if not page.locator(f"#o{number}").count():
            page.click("#add-row-1")
        page.fill(f"#o{number}", opponent)
        page.check(f"[name=r{number}][value='{result}']")


def open_calculator(page, address):
    page.goto(address)
    page.wait_for_selector("main.calculator[style]")


def calculator(page):
    shown = {}
    open_calculator(page, "./")
    page.select_option("#system", "elo")
    type_in(page, {"rating": "1500", "k": "32"})
    page.select_option("#system", "fide")
    type_in(page, {"applicant": "Ada Dov", "rating": "1900", "born": "2011"})
    type_games(page, ("2000", "1"), ("1800", "0"))
    shown["Ada's earlier games"] = figures(page)
    page.click("#again")
    type_games(page, ("2350", "1"), ("1900", "0.5"), ("2100", "?"))
    page.click("#add-event")
    type_in(page, {"e2.name": "Autumn Cup", "e2.o1": "1950"})
    page.check("[name='e2.r1'][value='1']")
    shown["Ada's games"] = figures(page)
    link, saved = page.url.partition("?")[2], downloaded(page, "Save as a file")

    page.click("#again")
    tap(page, "Add another player")
    type_in(page, {"applicant": "Ben Ek", "rating": "2100", "k": "20"})
    page.select_option("#system", "fide-rapid")
    type_in(page, {"rating": "2050", "k": "20"})
    type_games(page, ("2150", "1"))
    shown["Ben's games"] = figures(page)

    open_calculator(page, "./?rating=2500&k=10&o1=2400&r1=1")
    type_in(page, {"rating": "2510"})
    shown["a link that was edited"] = figures(page)

    open_calculator(page, "./")
    type_in(page, {"paste": "Opponent,Result\n1700,1\n"})  # pasted, and not yet read
    return {"shown": shown, "link": link, "saved": saved}


def settle(page):
    page.wait_for_selector("main[data-started]:not([data-waiting])")


def event(page):
    page.goto("./event")
    settle(page)
    page.set_input_files("#file", FILES / "open.trf")
    page.wait_for_selector("#players-table")
    page.set_input_files("#players", FILES / "players.csv")
    settle(page)
    type_in(page, {"date": "2026-01-12"})
    for name, label, value in (("Moreau, Élodie", "K", "10"), ("Varga, Benedek", "Rating", "2200")):
        tap(page, f"Correct {name}")
        row = page.locator("tbody", has=page.get_by_role("button", name=name, exact=True))
        row.get_by_label(label, exact=True).fill(value)
        settle(page)
    return {"csv": downloaded(page, "CSV")}


def history(page):
    page.goto("./history")
    settle(page)
    page.set_input_files("#file", FILES / "my-games.csv")
    shown = {"the file": figures(page)}
    page.click("#add-game")
    page.get_by_label("Opponent's rating, game 1").fill("1802")
    page.get_by_label("Result, game 1").select_option(label="Win")
    page.get_by_label("Date, game 1").fill("2026-08-10")
    shown["with the typed game"] = figures(page)

    games = "o1=1900&r1=1&date1=2025-03-08&o2=1700&r2=0.5&date2=2025-05-02"
    page.goto(f"./history?rating=1800&k=20&{games}")
    shown["the link"] = figures(page)
    link = page.locator("#link").get_attribute("data-address")
    return {"shown": shown, "link": link}


def season(page):
    sheet = page.locator("dialog[open]")

    def save(button, **fields):
        tap(page.locator("main"), button)
        for name, value in fields.items():
            control = sheet.locator(f"[name='{name}']:enabled").first
            control.evaluate(UNFOLD)
            (control.select_option if name in ("system", "title") else control.fill)(value)
        sheet.locator(".last .primary").click()

    def play(*games):
        for opponent, result in games:
            tap(page.locator("main"), "Add today’s game")
            page.keyboard.type(opponent)
            tap(sheet, result)

    def standing():
        page.wait_for_selector("main:not([data-stale]) #standing section")
        return page.locator("#standing-fide .value").all_inner_texts()

    page.goto("./season")
    page.wait_for_selector("main[data-state]")
    save("Start a season", name="Cyd Lune", born="2011", rating="2285")
    play(("2450", "Win"), ("2390", "Win"), ("2300", "Not played yet"))
    page.click(".tabs [data-view=goals]")
    save("Set a target", fide="2400")
    save("Add a norm", name="Spring Masters", title="IM", date="2025-04-01", games="10")
    page.click(".tabs [data-view=ratings]")
    save("Add a published rating", system="elo", rating="1640", k="32")
    page.click(".tabs [data-view=games]")
    shown = {"Cyd Lune": standing()}
    save("Add a player", name="Ada Dov", born="2011", rating="1900")  # the calculator has her too
    play(("2000", "Draw"))
    shown["Ada Dov"] = standing()
    page.click(".tabs [data-view=backup]")
    return {"shown": shown, "backup": downloaded(page, "Back up")}


def club(page):
    page.goto("./club")
    page.wait_for_selector("main[data-state]")
    sheet = {"name": "games.csv", "mimeType": "text/csv", "buffer": CLUB_GAMES.encode()}
    page.set_input_files("#club-file", sheet)
    tap(page, "Update the club")
    expect(page.locator("dialog[open]")).to_have_count(0)
    tap(page, "Settings")
    page.get_by_label("Club's name").fill("Harbour Chess Club")
    page.fill("[name='elo.k']", "24")
    page.fill("[name='elo.provisional']", "1")
    page.click("#club-settings .primary")
    expect(page.locator("dialog[open]")).to_have_count(0)
    page.get_by_role("button", name="List", exact=True).click()
    page.wait_for_selector("main:not([data-stale]) [data-shows=list]")
    cells = "rows => rows.map(row => [row.cells[1].textContent, row.cells[2].textContent])"
    ratings = dict(page.locator("[data-of-section=''] > table tbody tr").evaluate_all(cells))
    backup = downloaded(page, "Save a backup")
    tap(page, "Type an evening’s results")
    expect(page.get_by_label("White, game 1")).to_be_focused()
    page.keyboard.type("Ada Dov\n=\nCyd Lune\nBen Ek")
    page.keyboard.press("Escape")
    return {"ratings": ratings, "backup": backup}


def record(source):
    with sync_playwright() as playwright, serving(PYTHONPATH=source) as site:
        page = launch(playwright).new_page(base_url=site)
        page.set_default_timeout(15_000)
        page.clock.set_fixed_time(f"{DAY}T12:00:00")
        made = {use.__name__: use(page) for use in (calculator, event, history, season, club)}
        return {"storage": storage_of(page), **made}


if __name__ == "__main__":
    recorded = json.dumps(record(sys.argv[1]), ensure_ascii=False, indent=1)
    RECORDING.write_text(recorded + "\n", "utf-8")
