"""A club's weeks on the static site, with no server."""

from datetime import date
from urllib.parse import urldefrag, urljoin

import pytest
from lxml import html
from playwright.sync_api import expect

from tests.browser.club import choose, done, open_club, press, ratings, saved, show
from tests.club.invented import HEADINGS, csv_of, evenings, names, workbook
from tests.club.officer import rows_of, site_by_rate, told, unzipped
from tests.shared import DATA, needs_shared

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


@pytest.mark.long
@needs_shared
def test_an_officers_weeks_with_an_open_tournament_among_them(open_page, host):
    page = open_club(open_page(360))
    expect(page.locator("#offline")).to_contain_text("Ready for use offline", timeout=120_000)
    host.stop()
    open_club(page)

    members = ["Vasquez,Rodrigo", "Milov,Leonid", *names(6)]
    sheet = evenings(members, 4, 4, first=date(2005, 6, 2))
    for weeks, said in ((2, told(added=8, joined=8)), (4, told(added=8))):
        choose(page, "club.csv", csv_of(sheet[: 4 * weeks]))
        page.locator("#review-apply").click(timeout=60_000)
        done(page, said)
    press(page, "Settings")
    page.get_by_text("Another K for new players").click()
    page.get_by_label("K for new players").fill("40")
    page.get_by_label("Games as a new player").fill("5")
    press(page, "Save")
    done(page, "saved")
    before = ratings(page)
    press(page, "Which system fits my club?")
    expect(page.locator("#step")).to_contain_text("16 games are too few", timeout=60_000)
    page.keyboard.press("Escape")

    choose(page, "open.trf", (DATA / "trf/karl-mala-2005.trf").read_bytes())
    expect(page.locator("#strangers")).to_have_value("visitor", timeout=60_000)
    for question in page.locator("#review-queried select").all():  # look-alikes: each is new
        question.select_option(index=question.locator("option").count() - 1)
    page.locator("#review-apply").click()
    done(page, "visitors were added")
    after = ratings(page)
    assert {name for name in after if after[name] != before.get(name)} == set(members[:2])

    press(page, "Type an evening’s results")
    page.fill("#evening-date", "2005-08-04")
    page.get_by_label("White, game 1").fill("Zed Newman")
    page.get_by_label("Result, game 1").select_option("1/2-1/2")
    page.get_by_label("Black, game 1").fill(members[2])
    press(page, "Add the results")
    page.get_by_label("Start rating for Zed Newman").fill(after[members[2]])
    page.locator("#review-apply").click()
    done(page, told(added=1, joined=1))
    assert ratings(page)["Zed Newman"] == after[members[2]]  # a draw between equals

    press(page, "Which system fits my club?")
    expect(page.locator("#step svg")).to_be_visible(timeout=120_000)
    page.get_by_role("row", name="Elo, K 32").get_by_role("button").click()
    done(page, "now uses")
    assert ratings(page)[members[0]] != after[members[0]]
    site = unzipped(saved(page, "Publish the website"))
    assert sum(path.startswith("members/") for path in site) == len(members) + 1
    assert {row["player"] for row in rows_of(site["ratings.csv"])} == {*members, "Zed Newman"}
