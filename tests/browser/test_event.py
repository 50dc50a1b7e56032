"""The Event page, as an arbiter uses it. Figures are worked by hand from FIDE's table."""

import re

import pytest
from playwright.sync_api import expect

from tests import invented
from tests.browser.checks import assert_fits, assert_sound
from tests.browser.held import (
    CUP,
    CUP_TEXT,
    HARBOUR,
    PDF,
    Line,
    by_menu,
    chosen,
    correct,
    downloaded,
    give,
    paste,
    row_of,
    settled,
    unfold,
    visit,
)
from tests.event.support import EXAMPLES, games

NAMES = "[data-sortable] tbody:visible .link"


@pytest.fixture
def desk(open_page):
    page = open_page(1280)
    visit(page, "event")
    return page


def test_choose_sort_search_correct_and_open_a_player(page):
    visit(page, "event")
    assert_sound(page)
    give(page, HARBOUR)
    page.get_by_role("button", name="Change", exact=True).click()
    expect(page.locator(NAMES).first).to_have_text("Varga, Benedek")
    page.fill("#find", "oisin BRENNAN")
    expect(page.locator(NAMES)).to_have_text(["Brennan, Oisín"])
    page.fill("#find", "élodie")
    correct(page, "Moreau, Élodie", "K", "20")
    settled(page)
    expect(page.locator(NAMES)).to_have_text(["Moreau, Élodie"])
    assert_sound(page)
    page.locator(NAMES).click()
    expect(page.locator("#answer")).to_contain_text("New rating: 2094 + 23 = 2117")
    assert_sound(page)
    page.go_back()
    expect(page.locator(NAMES)).to_have_text(["Moreau, Élodie"])


def test_the_search_spells_letters_out_as_the_player_search_does(desk):
    give(desk, chosen("n.csv", games("2026-01-10,1,Huebner,2000,Wałęsa,1900,1-0")))
    for typed, name in (("Hübner", "Huebner"), ("walesa", "Wałęsa"), ("WAŁĘ", "Wałęsa")):
        desk.fill("#find", typed)
        expect(desk.locator(NAMES)).to_have_text([name])


def test_another_tournament_takes_nothing_of_the_last_and_the_download_follows(desk):
    paste(desk, CUP_TEXT)
    expect(desk.locator("#file-name")).to_have_text("Pasted text")
    unfold(desk, "Ratings and K from a table")
    give(desk, chosen("members.csv", "player,rating\nBen,1800\n"), "players")
    unfold(desk, "System, date and K")
    desk.get_by_label("K for every player").fill("30")
    desk.fill("#date", "2020-01-01")
    desk.get_by_role("button", name="Ada", exact=True).click()
    expect(desk.locator("#headline")).to_contain_text("+7.20")  # 30 × (1 − 0.76)

    give(desk, HARBOUR, button="Add as a new event")
    expect(desk.locator(NAMES)).to_have_count(10)
    expect(desk.locator("#answer")).to_contain_text("10 Jan 2026")
    expect(desk.locator("#players-held")).to_be_hidden()
    name, rows = downloaded(desk)
    assert (name, rows[0]["name"], rows[0]["k"]) == (
        "Harbour Open 2026.csv",
        "Lindqvist, Maja",
        "10",
    )

    desk.get_by_role("button", name="Undo").click()
    expect(desk.locator("#headline")).to_contain_text("+7.20")
    desk.click("#file-remove")
    expect(desk.locator(".empty")).to_be_visible()
    desk.reload()
    settled(desk)
    expect(desk.locator(".empty")).to_be_visible()


def test_the_next_round_takes_one_tap_and_back_only_closes_its_review(page):
    later = chosen("cup.csv", CUP_TEXT + "2026-01-11,2,Ben,1900,Ada,2000,0-1,Winter Cup\n")
    visit(page, "event")
    give(page, CUP)
    correct(page, "Ada", "K", "40")
    page.set_input_files("#file", later)
    expect(page.locator(".shifts")).to_contain_text("2029")
    assert_sound(page)
    page.go_back()
    expect(page.locator("#step")).to_be_hidden()
    expect(row_of(page, "Ada")).to_contain_text("+14.40")
    give(page, later, button="Update Winter Cup")
    expect(row_of(page, "Ada")).to_contain_text("+28.80")
    page.get_by_role("button", name="Undo").click()
    expect(row_of(page, "Ada")).to_contain_text("+14.40")


def test_a_k_typed_in_one_players_view_is_theirs_alone(desk):
    give(desk, CUP)
    desk.get_by_role("button", name="Ada", exact=True).click()
    desk.get_by_label("K", exact=True).fill("40")
    expect(desk.locator("#headline")).to_contain_text("+14.40")
    assert downloaded(desk)[0] == "Winter Cup - Ada.csv"
    desk.get_by_role("button", name="All players").click()
    expect(row_of(desk, "Ben")).to_contain_text("-7.20")
    assert [row["raw_change"] for row in downloaded(desk)[1]] == ["14.40", "-7.20"]


def test_corrections_outlast_the_menu_back_and_reload_and_reach_another_tab(desk):
    give(desk, CUP)
    correct(desk, "Ben", "Birth year", "2012")
    correct(desk, "Ben", "Rating", "2200")  # he moves above Ada while he is typed in
    expect(row_of(desk, "Ben")).to_contain_text("-30.40")  # 40 × (0 − 0.76)
    expect(row_of(desk, "Ben").get_by_label("Rating", exact=True)).to_be_focused()
    for move in (lambda: by_menu(desk, "event"), desk.go_back):
        by_menu(desk, "reference")
        move()
        expect(row_of(desk, "Ben")).to_contain_text("-30.40")
    desk.reload()
    expect(row_of(desk, "Ada")).to_contain_text("+15.20")

    other = desk.context.new_page()
    visit(other, "event")
    correct(other, "Ada", "K", "10")
    expect(row_of(desk, "Ada")).to_contain_text("+7.60")
    give(other, HARBOUR, button="Add as a new event")
    desk.reload()
    expect(row_of(desk, "Ada")).to_contain_text("+7.60")


def test_a_faulty_correction_is_marked_in_its_row_and_no_figure_stands(desk):
    give(desk, CUP)
    correct(desk, "Ben", "K", "900")
    expect(desk.locator("#headline")).to_contain_text("K of Ben")
    expect(row_of(desk, "Ben")).to_contain_text("too high")
    expect(desk.get_by_text("+7.20")).to_have_count(3)
    expect(desk.get_by_text("+7.20").locator("visible=true")).to_have_count(0)
    desk.click("#share")
    desk.get_by_role("button", name="CSV").click()
    expect(desk.locator("#notice")).to_contain_text("no report")
    desk.get_by_role("button", name="Take back").click()
    expect(row_of(desk, "Ben").get_by_text("-7.20").last).to_be_visible()


def test_one_systems_k_never_reaches_another(desk):
    visit(desk, "event?system=elo&k=50")
    give(desk, CUP)
    correct(desk, "Ben", "K", "10")
    desk.select_option("#system", "fide")
    expect(row_of(desk, "Ben")).to_contain_text("-7.20")
    expect(row_of(desk, "Ada")).to_contain_text("+7.20")
    desk.select_option("#system", "elo")
    expect(row_of(desk, "Ben")).to_contain_text("-3.60")
    expect(row_of(desk, "Ada")).to_contain_text("+18.00")


def test_a_pdf_or_a_huge_file_is_refused_and_the_tournament_stays(desk, tmp_path):
    (huge := tmp_path / "big.pgn").write_bytes(b" " * 21 * 2**20)
    give(desk, CUP)
    correct(desk, "Ada", "K", "40")
    for file, said in ((PDF, "This is a PDF"), (huge, "20 MB")):
        desk.set_input_files("#file", file)
        expect(desk.locator("#file-intake")).to_contain_text(said)
        expect(desk.locator("#file-name")).to_have_text("cup.csv")
        expect(row_of(desk, "Ada")).to_contain_text("+14.40")


def test_on_a_dead_line_no_old_figure_stands_and_the_answer_comes_by_itself(desk):
    line = Line(desk.context)
    give(desk, CUP)
    line.state = "dead"
    correct(desk, "Ada", "K", "40")
    expect(desk.locator("#headline")).to_contain_text("Waiting")
    expect(row_of(desk, "Ada").get_by_text("+7.20").locator("visible=true")).to_have_count(0)
    correct(desk, "Ben", "K", "10")
    desk.reload()
    line.mend()
    expect(row_of(desk, "Ada")).to_contain_text("+14.40")
    expect(row_of(desk, "Ben")).to_contain_text("-3.60")


def test_the_columns_of_a_table_can_be_picked(page):
    visit(page, "event")
    odd = chosen("odd.csv", "White,Black,Result,Foo,Bar\nAda,Ben,1-0,2000,1900\n")
    page.set_input_files("#file", odd)
    page.get_by_label("Foo").select_option("ignore")
    expect(page.locator("#file-name")).to_have_text("odd.csv")
    page.click("#reread")
    page.get_by_label("Foo").select_option("white_rating")
    page.get_by_label("Bar").select_option("white_rating")
    expect(page.locator("#intake-fault")).to_contain_text("two columns", ignore_case=True)
    page.get_by_label("Bar").select_option("black_rating")
    expect(page.locator("#review-apply")).to_be_visible()
    assert_sound(page)
    page.click("#review-apply")
    expect(row_of(page, "Ada")).to_contain_text("+7.20")
    assert_sound(page)
    assert downloaded(page)[0] == "odd.csv"


def test_a_player_leads_to_the_norm_with_federations_titles_and_dates(desk):
    give(desk, EXAMPLES / "masters.csv")
    desk.locator(NAMES, has_text="Galvani").click()
    desk.get_by_role("link", name="Open in the calculator").click()
    expect(desk).to_have_url(re.compile("federation1=[A-Z]{3}"))
    assert re.search(r"title\d=GM", desk.url)
    assert "date=2026-02-07" in desk.url
    desk.get_by_role("button", name="Norm", exact=True).click()
    expect(desk.locator("main")).to_contain_text(
        "needs only to play the last game", ignore_case=True
    )


def test_search_downloads_and_headings_stay_in_reach_of_300_players(page):
    visit(page, "event")
    give(page, chosen("big.trf", invented.as_trf(invented.event(300, 5, pending=True))))
    page.locator(NAMES).nth(250).scroll_into_view_if_needed()
    for part in ("#find", "#share", "th:has-text('Change')"):
        expect(page.locator("#field").locator(part)).to_be_in_viewport(ratio=1)
    assert_fits(page)
    page.fill("#find", page.locator(NAMES).nth(3).inner_text())
    expect(page.locator(NAMES).first).to_be_in_viewport()


def test_it_works_without_scripts(plain_page):
    page = plain_page
    page.goto("event")
    paste(page, CUP_TEXT)
    correct(page, "Ada", "K", "40")
    page.keyboard.press("Enter")
    expect(row_of(page, "Ada")).to_contain_text("+14.40")
    assert_fits(page)
    page.set_input_files("#file", PDF)
    page.click("#submit")
    expect(page.locator("#file-error")).to_contain_text("This is a PDF")
    assert downloaded(page)[1][0]["raw_change"] == "14.40"
    page.set_input_files("#file", HARBOUR)
    page.click("#submit")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("button", name="Varga, Benedek", exact=True).click()
    expect(page.locator("#headline")).to_contain_text("+60.00")
    page.click("#file-remove")
    expect(row_of(page, "Ada")).to_contain_text("+14.40")
