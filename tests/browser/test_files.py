"""Files and pastes in the calculator. The cases themselves are in tests/calculator."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import (
    accept,
    answered,
    assert_fits,
    assert_sound,
    give,
    headline,
    paste,
    result,
    rows_of,
    unfold,
)
from tests.calculator.support import CARD, pgn
from tests.calculator.test_bringing import OPEN

SILVA = "90000107"


@pytest.fixture
def page(open_page):
    page = open_page(360)
    page.goto("./")
    answered(page)
    return page


def test_a_paste_fills_rows_that_stay_editable_and_can_be_undone(page):
    page.fill("#rating", "1500")
    give(page, "card.pdf", b"%PDF-1.7\n\x00\x01")
    expect(page.locator("#intake-fault")).to_contain_text("card.pdf")
    page.click("#review-cancel")
    page.fill("#o1", "1900")
    paste(page, CARD)
    expect(headline(page)).to_contain_text("+18.00")  # 20 × (0.14 + 0.76)
    page.get_by_role("button", name="Undo").click()
    assert rows_of(page) == ["1900:?"]
    paste(page, CARD)
    page.get_by_label("Opponent's rating, event 2, game 2").fill("1500")
    expect(headline(page)).to_contain_text("+12.80")


def test_a_typed_game_and_a_correction_count_once_beside_their_file(page):
    page.fill("#rating", "1850")
    page.fill("#o1", "2094")
    result(page, "game 1", "Loss")
    give(page, "open.trf", OPEN, SILVA)
    page.get_by_label("Update the games").check()
    assert_sound(page)
    accept(page)
    expect(headline(page)).to_contain_text("1844")  # 2 points against PD 2.30, at K 20
    page.fill("#o1", "1850")
    page.reload()
    give(page, "open.trf", OPEN)  # the games in hand now name their player
    accept(page)
    expect(headline(page)).to_contain_text("1838")  # PD 0.50 in place of 0.20
    assert "memory" not in page.url
    assert "filed" not in page.url


def test_another_players_file_and_another_speed_displace_nothing(page):
    page.fill("#rating", "1777")
    page.fill("#o1", "1800")
    later = page.context.new_page()
    later.goto("./")
    answered(later)
    give(later, "open.trf", OPEN, "90000101")
    accept(later)
    expect(later.locator("#rating")).to_have_value("2412")
    later.fill("#rating", "2420")
    later.get_by_label("Whose rating").select_option(label="Rated 1777")
    assert rows_of(later) == ["1800:?"]

    give(later, "rapid.pgn", pgn("Jane Doe", "Bo Coe", clock="900+10").encode(), "Jane Doe")
    accept(later)
    expect(later.locator("#system")).to_have_value("fide-rapid")
    unfold(later, "Earlier games")
    later.get_by_role("button", name="1777 · Games: 1").click()
    assert (later.input_value("#system"), rows_of(later)) == ("fide", ["1800:?"])


def test_files_work_without_scripts(open_page):
    page = open_page(360, java_script_enabled=False)
    page.goto("?rating=1850&o1=2094&r1=0&o2=1987&r2=0&o3=1912&r3=1")
    unfold(page, "Import games from a file")
    give(page, "open.trf", OPEN)
    page.click("#load")
    page.get_by_label("Whose games are these?").select_option(SILVA)
    page.click("#review-again")
    assert_fits(page)
    page.click("#review-apply")
    expect(headline(page)).to_contain_text("1844")

    page.goto("?rating=1500&k=20")
    unfold(page, "Import games from a file")
    unfold(page, "Or paste")
    page.fill("#paste", CARD)
    page.click("#read")
    expect(headline(page)).to_contain_text("+18.00")
