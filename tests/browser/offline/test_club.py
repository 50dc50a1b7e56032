"""A club's weeks on the static site, with no server."""

from urllib.parse import urldefrag, urljoin

from lxml import html
from playwright.sync_api import expect

from tests.browser.club import choose, done, open_club, press, ratings, saved, show
from tests.club.invented import HEADINGS, csv_of, evenings, names, workbook
from tests.club.officer import rows_of, site_by_rate, told, unzipped

MEMBERS = names(20)
ROWS = evenings(MEMBERS, 12, 6)
LISTED = [("Player", "Rating", "Section")]
LISTED += [(name, 1400 + 25 * at, "Juniors" * (at < 4)) for at, name in enumerate(MEMBERS[:18])]


def test_from_a_workbook_to_a_published_site(open_page, host, tmp_path):
    page = open_club(open_page(360))
    expect(page.locator("#offline")).to_contain_text("Ready for use offline", timeout=120_000)
    host.stop()
    open_club(page)

    sheet, right = list(ROWS), list(ROWS)
    at = next(at for at, row in enumerate(ROWS) if row[1] == "Clara Lindqvist")
    sheet[at] = (ROWS[at][0], "Clara Lindquist", *ROWS[at][2:])
    choose(page, "club.xlsx", workbook(Results=[HEADINGS, *sheet[:-6]], Members=LISTED))
    page.get_by_label("Who is Clara Lindquist?").select_option("Clara Lindqvist", timeout=60_000)
    press(page, "Update the club")
    done(page, told(added=66, joined=20))
    press(page, "Settings")
    page.get_by_label("Club's name").fill("Harbour Chess Club")
    page.get_by_label("K", exact=True).locator("visible=true").fill("32")
    page.get_by_label("Provisional games").fill("5")
    press(page, "Save")
    done(page, "The settings were saved.")
    before = ratings(page)

    day, white, black, result = ROWS[0]
    right[0] = day, white, black, "0-1" if result == "1-0" else "1-0"
    show(page, "results")
    page.get_by_label("Find").fill(f"{white} {black} {day}")
    expect(page.locator(".played button")).to_have_count(1)
    page.click(".played button")
    page.locator("#step").get_by_label("Result", exact=True).select_option(right[0][3])
    press(page, "Save")
    done(page, "The game is now")
    assert ratings(page)[white] != before[white]

    choose(page, "club (1).xlsx", workbook(Results=[HEADINGS, *sheet], Members=LISTED))
    expect(page.locator("#step")).to_contain_text("6 games are new")
    press(page, "Update the club")
    done(page, told(added=6))

    backup = saved(page, "Save a backup")
    press(page, "Erase everything")
    press(page, "Erase")
    done(page, "erased")
    open_club(page)
    expect(page.locator(".welcome")).to_be_visible()
    choose(page, "backup.json", backup, "#keeper-file")
    done(page, "Loaded backup.json.")
    listed = ratings(page)
    site = unzipped(saved(page, "Publish the website"))

    (games := tmp_path / "games.csv").write_bytes(csv_of(right))
    (players := tmp_path / "players.csv").write_bytes(csv_of(LISTED[1:], LISTED[0]))
    options = ["--system", "elo", "--k", "32", "--provisional", "5", "--since", "last"]
    expected = site_by_rate(
        tmp_path, games, "--players", players, *options, "--title", "Harbour Chess Club"
    )
    assert site == expected
    assert listed == {
        row["player"]: row["rating"] + "?" * (row["status"] == "provisional")
        for row in rows_of(expected["ratings.csv"])
    }
    pages = {path: html.fromstring(data) for path, data in site.items() if path.endswith(".html")}
    links = {
        urldefrag(urljoin(path, link))
        for path, each in pages.items()
        for *_, link, _ in each.iterlinks()
        if link != "data:,"  # the empty icon
    }
    assert {path for path, _ in links} == site.keys()
    assert all(place in pages[path].xpath("//@id") for path, place in links if place)
