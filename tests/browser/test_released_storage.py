"""All that a browser stored with commit 9598734 opens whole, with the figures that it showed then.

Each test starts from the whole recording. The functions above a test know today's page, and change
with it; what the test expects does not.
"""

import csv
import io
import json

import pytest
from playwright.sync_api import expect

from tests.browser import club, held
from tests.browser.checks import answered, rows_of, unfold
from tests.browser.season import Season
from tests.released.browser import recording, restore
from tests.released.surface import lacking

RECORDED = recording()
LATER = "2026-09-20"


@pytest.fixture
def page(open_page):
    page = open_page()
    page.clock.set_fixed_time(f"{LATER}T12:00:00")
    restore(page, RECORDED["storage"])
    return page


def assert_headline(page, figures):
    for figure in figures:
        part = "#answer" if figure.endswith("/ 1") else "#headline"  # one game's score is below
        expect(page.locator(f"main:not([data-waiting]) {part}")).to_contain_text(figure)


def open_calculator(page, query=""):
    page.goto(f"./?{query}")
    answered(page)


def open_games(page, summary):
    unfold(page, "Earlier games")
    page.locator("#earlier").get_by_role("button", name=summary).click()


def choose_player(page, name):
    page.get_by_label("Whose rating").select_option(label=name)


def inputs_under(page, system):
    page.select_option("#system", system)
    return [page.input_value(f"#{name}") for name in ("applicant", "rating", "k")]


def test_the_calculator(page):
    shown = RECORDED["calculator"]["shown"]
    open_calculator(page)
    assert_headline(page, shown["Ben's games"])
    expect(page.locator("#paste")).to_have_value("Opponent,Result\n1700,1\n")
    assert inputs_under(page, "fide") == ["Ben Ek", "2100", "20"]
    assert inputs_under(page, "fide-rapid") == ["Ben Ek", "2050", "20"]

    open_games(page, "2510 · Games: 1")
    assert_headline(page, shown["a link that was edited"])
    choose_player(page, "Ada Dov")
    assert_headline(page, shown["Ada's games"])
    assert rows_of(page) == ["2350:1", "1900:0.5", "2100:?", "1950:1"]
    open_games(page, "Ada Dov · Games: 2")
    assert_headline(page, shown["Ada's earlier games"])
    expect(page.locator("#born")).to_have_value("2011")
    assert inputs_under(page, "elo") == ["Ada Dov", "1500", "32"]


def open_saved(page, text):
    page.set_input_files("#file", held.chosen("elocalc-games.json", text))


def test_the_calculators_link_and_saved_file(page):
    recorded = RECORDED["calculator"]
    open_calculator(page)
    open_saved(page, recorded["saved"])
    assert_headline(page, recorded["shown"]["Ada's games"])
    assert inputs_under(page, "elo") == ["Ada Dov", "1500", "32"]
    open_calculator(page, recorded["link"])
    assert_headline(page, recorded["shown"]["Ada's games"])


def tournament_table(page):
    held.visit(page, "event")
    return held.downloaded(page)[1]


def test_the_tournament(page):
    """Its file, its table of players, a setting and two corrections."""
    rows = csv.DictReader(io.StringIO(RECORDED["event"]["csv"].removeprefix("\ufeff")))
    figures = ("name", "rating", "k", "raw_change", "new_rating")
    expected = [{name: row[name] for name in figures} for row in rows]
    assert not list(lacking(expected, tournament_table(page)))
    expect(page.locator("#date")).to_have_value("2026-01-12")


def open_history(page, address="history"):
    page.goto(address)
    page.wait_for_selector("main[data-state] #panel:not([data-stale]) #headline")


def test_history(page):
    """A file with a typed game beside it, which a link does not displace."""
    recorded = RECORDED["history"]
    open_history(page, recorded["link"])
    assert_headline(page, recorded["shown"]["the link"][:2])
    open_history(page)
    assert_headline(page, recorded["shown"]["with the typed game"][:2])


def assert_standing(season, name, figures):
    season.tap(name)
    season.stands(*figures)


def season_backup(season):
    season.view("backup")
    return season.backup()


def test_the_season(page):
    season = Season(page, LATER)
    for name, figures in RECORDED["season"]["shown"].items():
        assert_standing(season, name, figures)
    today = {player["uid"]: player for player in season_backup(season)["players"]}
    for player in json.loads(RECORDED["season"]["backup"])["players"]:
        assert not list(lacking(player, today[player["uid"]]))


def club_backup(page):
    return json.loads(club.saved(page, "Save a backup"))


def evening_draft(page):
    club.press(page, "Type an evening’s results")
    expect(page.get_by_label("White, game 1")).to_be_visible()
    labels = ("White, game 1", "Result, game 1", "Black, game 1", "White, game 2")
    return [page.get_by_label(label).input_value() for label in labels]


def test_the_club(page):
    club.open_club(page)
    assert club.ratings(page) == RECORDED["club"]["ratings"]
    recorded = json.loads(RECORDED["club"]["backup"])
    del recorded["version"]
    assert not list(lacking(recorded, club_backup(page)))
    assert evening_draft(page) == ["Ada Dov", "1/2-1/2", "Cyd Lune", "Ben Ek"]
