"""Filling the calculator's rows from a file or a paste."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.checks import (
    answered,
    assert_fits,
    assert_sound,
    headline,
    paste,
    rows_of,
    unfold,
)
from tests.web.test_loading import CARD, FIDE_PAGE, pgn

OPEN = Path(__file__).parents[2] / "examples" / "open.trf"


@pytest.fixture
def page(open_page):
    page = open_page(360)
    page.goto("./")
    answered(page)
    return page


def choose_file(page, name, data):
    unfold(page, "Fill the games from a file")
    page.get_by_label("Files").set_input_files({"name": name, "mimeType": "", "buffer": data})


def test_a_paste_fills_rows_that_stay_editable_and_counts_once(page):
    page.locator("#rating").fill("1500")
    paste(page, CARD)
    expect(headline(page)).to_contain_text("+18.00")  # 20 × (0.14 + 0.76)
    paste(page, CARD)
    expect(page.locator("#read")).to_contain_text("counted once")
    page.get_by_label("Opponent's rating, game 2").fill("1500")
    expect(headline(page)).to_contain_text("+12.80")
    assert_sound(page)


def test_a_paste_works_without_scripts(plain_page):
    plain_page.goto("?rating=1500&k=20")
    paste(plain_page, CARD)
    expect(headline(plain_page)).to_contain_text("+18.00")
    assert_fits(plain_page)


def test_a_tournament_s_file_asks_whose_games_and_need_not_be_chosen_again(page):
    choose_file(page, "open.trf", OPEN.read_bytes())
    expect(page.locator("#player-error")).to_contain_text("several players")
    page.get_by_label("Player", exact=True).fill("ana silva")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Your rating")).to_have_value("1850")
    # 2 points against PD 0.20, 0.32, 0.41, 0.62 and 0.75, at K 20
    expect(headline(page)).to_contain_text("1844")
    page.reload()
    expect(headline(page)).to_contain_text("1844")


def test_a_pause_in_a_name_loads_nobody_s_games(page):
    games = pgn("Jan Roe", "Ann Poe") + pgn("Jane Doe", "Bo Coe", black_elo=2200)
    choose_file(page, "club.pgn", games.encode())
    expect(page.locator("#player-error")).to_contain_text("several players")
    page.locator("#player").press_sequentially("Jan")
    page.wait_for_timeout(900)
    page.locator("#player").press_sequentially("e\n")
    expect(page.locator("#o1")).to_have_value("2200")


@pytest.mark.parametrize(
    ("name", "data"), [("card.pdf", b"%PDF-1.7\n\x00\x01"), ("photo.jpg", b"\xff\xd8\xff\xe0\x00")]
)
def test_a_file_that_cannot_be_read_stops_nothing_else(page, name, data):
    choose_file(page, name, data)
    expect(page.locator("#file-error")).to_contain_text(name)
    page.locator("#rating").fill("1500")
    page.locator("#o1").fill("1900")
    expect(headline(page)).to_contain_text("+18.40")
    paste(page, CARD)
    expect(headline(page)).to_contain_text("+18.00")
    page.get_by_role("button", name="Undo").click()
    assert rows_of(page) == ["1900:?"]


def test_the_k_on_fide_s_page_beats_a_remembered_one(page):
    page.locator("#rating").fill("2400")
    page.locator("#k").fill("20")
    later = page.context.new_page()
    later.goto("./")
    expect(later.locator("#k")).to_have_value("20")
    paste(later, FIDE_PAGE)
    expect(headline(later)).to_contain_text("-8.40")


def test_a_rapid_file_moves_to_the_rapid_rating(page):
    page.locator("#rating").fill("1777")
    unfold(page, "Fill the games from a file")
    page.locator("#player").fill("Doe")
    choose_file(page, "rapid.pgn", pgn("Jane Doe", "Bo Coe", clock="900+10").encode())
    expect(page.locator("#system")).to_have_value("fide-rapid")
    expect(page.locator("#rating")).to_have_value("2000")
    page.get_by_label("Rating system").select_option("fide")
    expect(page.locator("#rating")).to_have_value("1777")


def test_a_result_after_a_dash_is_no_bye(page):
    page.locator("#rating").fill("2010")
    paste(page, "2010 - 1\n2010 - 1\n2010 - 0\n")
    expect(headline(page)).to_contain_text("+10.00")
    assert rows_of(page) == ["2010:1", "2010:1", "2010:0"]


def test_without_scripts_a_file_is_held_until_its_player_is_named(open_page):
    page = open_page(java_script_enabled=False)
    page.goto("")
    choose_file(page, "open.trf", OPEN.read_bytes())
    page.get_by_role("button", name="Read the games").click()
    page.locator("#player").fill("ana silva")
    page.keyboard.press("Enter")
    expect(headline(page)).to_contain_text("1844")


def test_another_player_s_file_leaves_the_remembered_player_alone(page):
    page.locator("#rating").fill("1777")
    later = page.context.new_page()
    later.goto("./")
    unfold(later, "Fill the games from a file")
    later.locator("#player").fill("ana silva")
    choose_file(later, "open.trf", OPEN.read_bytes())
    expect(later.locator("#rating")).to_have_value("1850")
    later.locator("#rating").fill("1860")
    later.get_by_role("link", name="Start again").click()
    expect(later.locator("#rating")).to_have_value("1777")
