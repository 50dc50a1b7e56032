"""Files and links that open in My season as a history. Figures are worked from FIDE's table."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.checks import answered, assert_fits, assert_sound
from tests.browser.held import PDF, chosen
from tests.browser.season import HARBOUR, Season, ada
from tests.service.test_history import TABLE

GAMES = chosen("season.csv", TABLE)  # 1815 before its last game, and 1802 after it
TYPED = "history?rating=1800&k=20&o1=1900&r1=1&date1=2025-03-08&o2=1700&r2=0.5&date2=2025-05-02"


@pytest.fixture
def page(open_page):
    return open_page(360)


def test_a_file_is_shown_added_to_and_kept_with_one_tap(page):
    season = Season(page, "2025-06-10", address="history")
    season.give(GAMES)
    season.history_shows(1802)
    expect(page.locator("#panel svg").first).to_be_in_viewport(ratio=0.5)
    assert_sound(page)
    season.give(PDF)
    season.tap("Cancel")
    season.visit("2025-06-10", "history")
    season.history_shows(1802)
    season.tap("Share")
    assert season.download("(CSV)").count(b"2025-0") > 1

    season.view("games")
    season.play(1802, "Win")
    expect(page.locator("#events h2").first).to_contain_text("10 Jun 2025")
    season.tap("Keep these games")
    expect(page.locator("#standing .value").last).to_have_text("1812")
    assert [len(season.backup().get(name, ())) for name in ("players", "opened")] == [1, 0]


def test_a_link_pushes_no_work_aside_even_when_it_is_added_to(page):
    season = Season(page, players=[ada(HARBOUR)])
    before = season.backup()["players"]
    season.visit("2026-09-06", TYPED)
    season.history_shows(1810)  # +13, then 20 × (0.5 − 0.65)
    season.view("games")
    season.play(1810, "Win")
    season.visit("2026-09-06", TYPED)
    season.view("history")
    season.history_shows(1820)

    page.get_by_role("link", name="2025-03").click()
    expect(page.locator("#headline")).to_contain_text("+12.80")
    page.go_back()
    season.history_shows(1820)
    season.tap("Close them")
    expect(page).to_have_url(re.compile("season$"))
    season.stands(2285, 2339.4, 2339)
    season.view("games")
    assert season.backup()["players"] == before
    season.undo()
    expect(page.locator("#players li")).to_have_count(2)


def test_one_file_gives_one_rating_in_the_calculator_its_history_and_the_season(page):
    season = Season(page, "2026-09-06")
    page.goto("./")
    answered(page)
    season.give(Path(__file__).parents[2] / "examples/my-games.csv")
    if page.wait_for_selector("#review-apply, #to-history").get_attribute("id") == "review-apply":
        season.agree()
    expect(page.locator("#headline")).to_contain_text("1802")
    page.click("#to-history")
    season.history_shows(1802)
    page.go_back()
    page.get_by_role("button", name="Save to My season").click()
    season.agree()
    expect(page.locator("#standing .value").last).to_have_text("1802")


def test_it_works_without_scripts(open_page):
    page = open_page(360, java_script_enabled=False)
    page.goto("history")
    page.set_input_files("#file", GAMES)
    page.fill("#plain-k", "40")
    page.click("#submit")
    expect(page.locator("#headline")).to_contain_text("1789")  # 1815 + 40 × (0 − 0.64)
    assert_fits(page)
