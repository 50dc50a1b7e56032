"""The History page, as a player uses it. Figures are worked by hand from FIDE's table."""

import re
from datetime import date

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_fits, assert_sound
from tests.browser.held import PDF, Line, by_menu, chosen, downloaded, give, settled, visit
from tests.service.test_history import TABLE

GAMES = chosen("season.csv", TABLE)  # 1815 before its last game, and 1802 after it
TYPED = "history?rating=1800&k=20&o1=1900&r1=1&date1=2025-03-08&o2=1700&r2=0.5&date2=2025-05-02"


@pytest.fixture
def desk(open_page):
    return open_page(1280)


def headline(page):
    return page.locator("#headline")


def add_game(page, number, opponent, result, day):
    page.click("#add-game")
    page.get_by_label(f"Opponent's rating, game {number}").fill(opponent)
    page.get_by_label(f"Result, game {number}").select_option(label=result)
    page.get_by_label(f"Date, game {number}").fill(day)


def test_typed_games_go_on_top_of_a_file_and_both_are_kept(page):
    visit(page, "history")
    assert_sound(page)
    give(page, GAMES)
    expect(headline(page)).to_contain_text("1802")
    add_game(page, 1, "1802", "Win", "2025-05-10")
    expect(headline(page)).to_contain_text("1812")
    assert_sound(page)
    give(page, PDF)
    page.reload()
    expect(headline(page)).to_contain_text("1812")
    expect(page.get_by_role("group", name="Download the report")).to_be_visible()
    assert downloaded(page)[0] == "season history.csv"
    page.click("#file-remove")
    page.get_by_label("Starting rating").fill("1902")
    expect(headline(page)).to_contain_text("1909")  # 20 × 0.36


def test_a_month_leads_to_the_calculator_and_back(desk):
    visit(desk, "history")
    give(desk, GAMES)
    desk.get_by_label("K", exact=True).fill("40")
    expect(headline(desk)).to_contain_text("1789")  # 1815 + 40 × (0 − 0.64)
    desk.get_by_role("link", name="2025-03").click()
    expect(headline(desk)).to_contain_text("+25.60")
    desk.go_back()
    expect(headline(desk)).to_contain_text("1789")


def test_dates_outlast_a_visit_to_performance(desk):
    visit(desk, TYPED)
    desk.locator("#onward").get_by_role("link", name="Performance").click()
    expect(desk).to_have_url(re.compile("performance.*date2=2025-05-02"))
    by_menu(desk, "history")
    expect(desk.get_by_label("Date, game 2")).to_have_value("2025-05-02")
    expect(headline(desk)).to_contain_text("1810")  # +13, then 20 × (0.5 − 0.65)


def test_a_double_tap_removes_one_game_and_undo_puts_it_back(desk):
    visit(desk, TYPED)
    desk.get_by_label("Remove game 1").dblclick()
    expect(headline(desk)).to_contain_text("1797")  # 20 × (0.5 − 0.64)
    desk.get_by_role("button", name="Undo").click()
    expect(headline(desk)).to_contain_text("1810")
    expect(desk.get_by_label("Opponent's rating, game 1")).to_have_value("1900")


def test_every_faulty_row_is_marked_by_its_number(desk):
    visit(desk, "history?rating=1800&o2=1900&r2=1&o5=x&r5=1&o9=&r9=0")
    expect(headline(desk)).to_contain_text("Game 2")
    expect(desk.locator(".typed [aria-invalid]")).to_have_count(2)
    expect(desk.get_by_label("Opponent's rating, game 3")).to_have_attribute("aria-invalid", "true")


def test_the_link_holds_its_date_and_is_never_an_old_one(desk):
    line = Line(desk.context)
    visit(desk, "history?rating=1800&k=20&o1=1800&r1=1")
    expect(desk).to_have_url(re.compile(f"date={date.today()}"))
    line.state = "dead"
    desk.get_by_label("Starting rating").fill("1900")
    expect(desk.locator("#link")).to_be_hidden()
    assert "1800" not in desk.url
    desk.reload()
    line.mend()
    expect(headline(desk)).to_contain_text("1907")
    expect(desk).to_have_url(re.compile("rating=1900"))


def test_looking_at_a_link_pushes_no_work_aside(desk):
    visit(desk, "history")
    give(desk, GAMES)
    visit(desk, TYPED)
    expect(headline(desk)).to_contain_text("1810")
    by_menu(desk, "history")
    expect(headline(desk)).to_contain_text("1802")
    desk.go_back()
    settled(desk)
    desk.get_by_label("K", exact=True).fill("40")
    desk.get_by_role("button", name="Undo").click()
    expect(headline(desk)).to_contain_text("1802")


def test_it_works_without_scripts(plain_page):
    page = plain_page
    page.goto("history")
    page.set_input_files("#file", GAMES)
    page.click("#submit")
    expect(headline(page)).to_contain_text("1802")
    page.get_by_label("Remove game 1").click()
    add_game(page, 1, "1802", "Win", "2025-05-10")
    page.click("#submit")
    expect(headline(page)).to_contain_text("1812")
    assert_fits(page)
