"""Ordinary moves lose nothing and change no figure."""

import json
import re
from datetime import date

import pytest
from playwright.sync_api import expect

from tests.browser.checks import (
    answered,
    headline,
    paste,
    result,
    rows_of,
    share,
    turn_to,
    unfold,
    use_menu,
)
from tests.released.browser import storage_of

JUNIOR = str(date.today().year - 15)
FIVE = "?rating=2000&k=20&o1=1900&r1=1&o2=2000&r2=0&o3=2100&r3=0.5&o4=2200&r4=0&o5=1800&r5=1"
NINE = "&".join(
    f"o{n}=2400&r{n}={int(n < 8)}&federation{n}={('IND', 'GER', 'USA')[n % 3]}&title{n}=GM"
    for n in range(1, 10)
)


@pytest.fixture
def page(open_page):
    return open_page(360)


def start(page, address=""):
    page.goto(f"./{address}")
    answered(page)


def type_in(page, **fields):
    for name, value in fields.items():
        page.locator(f"#{name}").fill(value)


def choose_system(page, system):
    page.get_by_label("Rating system").select_option(system)


def test_each_system_keeps_its_own_inputs_and_gets_no_other_s(page):
    start(page)
    unfold(page, "Which K is mine?")
    type_in(page, rating="1900", born=JUNIOR)
    expect(page.locator("details #which-k")).to_contain_text("40")
    type_in(page, o1="2350")
    result(page, "game 1", "Win")
    expect(answered(page)).to_contain_text("+36.80")
    for system, rating in (("elo", "1500"), ("fide-rapid", "1700")):
        choose_system(page, system)
        expect(page.locator("#rating")).to_have_value("")
        type_in(page, rating=rating)
    choose_system(page, "fide")
    expect(answered(page)).to_contain_text("+36.80")
    expect(page.locator("#born")).to_have_value(JUNIOR)

    unfold(page, "Which K is mine?")
    type_in(page, k="10", peak="2410")
    choose_system(page, "ecf")
    type_in(page, rating="2350")
    page.get_by_label("Junior", exact=True).check()
    expect(answered(page)).to_contain_text("+20.00")  # a junior's gain: 40 × 0.5
    choose_system(page, "uschess")
    expect(page.locator("#peak")).to_have_value("")
    page.reload()
    answered(page)
    choose_system(page, "fide-rapid")
    expect(page.locator("#rating")).to_have_value("1700")


def test_back_puts_each_result_beside_its_opponent(page):
    start(page, FIVE)
    type_in(page, o2="")
    result(page, "game 2", "? Still to play")
    use_menu(page, "Reference")
    expect(page.get_by_role("heading", name="Expected score (PD)")).to_be_visible()
    page.go_back()
    expect(answered(page)).to_contain_text("+10.00")  # 20 × (2.5 − 0.64 − 0.36 − 0.24 − 0.76)
    assert rows_of(page) == ["1900:1", ":?", "2100:0.5", "2200:0", "1800:1"]
    page.goto("./docs")
    page.go_back()
    answered(page)
    assert rows_of(page) == ["1900:1", ":?", "2100:0.5", "2200:0", "1800:1"]


@pytest.mark.long
def test_the_menu_and_the_views_keep_the_games_with_all_their_details(page):
    start(page, f"norm?federation=NOR&date1=2026-01-10&{NINE}")
    expect(headline(page)).to_contain_text("made the GM norm")
    turn_to(page, "Plan")
    type_in(page, rating="2450")
    use_menu(page, "Reference")
    expect(page.get_by_role("heading", name="Expected score (PD)")).to_be_visible()
    use_menu(page, "Calculator")
    expect(answered(page)).to_contain_text("+18.70")  # 10 × (7 − 9 × 0.57)
    turn_to(page, "Performance")
    expect(answered(page)).to_contain_text("2620")
    assert "date1=2026-01-10" in page.locator("#to-history").get_attribute("href")
    turn_to(page, "Norm")
    expect(answered(page)).to_contain_text("made the GM norm")
    expect(page.get_by_label("Federation, game 9")).to_have_value("IND")


def test_a_double_tap_removes_one_game_and_undo_brings_each_back(page):
    start(page, FIVE)
    before = rows_of(page)
    page.get_by_role("button", name="Remove game 2").dblclick()
    assert rows_of(page) == [before[0], *before[2:]]
    page.get_by_role("button", name="Remove game 4").click()
    type_in(page, o1="1950")
    for _ in range(2):
        page.get_by_role("button", name="Undo").click()
    assert rows_of(page) == ["1950:1", *before[1:]]


@pytest.mark.long
def test_typing_after_a_removal_survives_a_slow_line(page, line):
    start(page, FIVE)
    (connection := line(page)).set("slow")
    page.get_by_role("button", name="Remove game 1").click()
    type_in(page, o1="2200")
    expect(headline(page)).to_contain_text("Waiting")
    connection.set("sound")
    expect(answered(page)).to_contain_text("-2.00")  # 20 × (1.5 − 0.24 − 0.36 − 0.24 − 0.76)
    assert rows_of(page) == ["2200:0", "2100:0.5", "2200:0", "1800:1"]


def test_on_a_dead_line_no_old_figure_shows_and_the_answer_comes_by_itself(page, line):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    start(page, "?rating=1500&k=20&o1=1600&r1=1")
    (connection := line(page)).set("dead")
    type_in(page, o1="1700")
    expect(headline(page)).to_contain_text("Waiting for a connection")
    assert "12.80" not in page.inner_text("main")
    share(page, "Copy link")
    assert "o1=1700" in page.evaluate("navigator.clipboard.readText()")
    page.reload()
    expect(page.locator("#o1")).to_have_value("1700")
    result(page, "game 1", "Draw")
    expect(headline(page)).to_contain_text("Waiting for a connection")
    connection.set("sound")
    expect(headline(page)).to_contain_text("+5.20")


def test_a_link_holds_its_date_and_so_do_games_that_were_left_open(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.clock.set_fixed_time("2025-12-30T12:00:00")
    start(page)
    unfold(page, "Which K is mine?")
    type_in(page, rating="1900", born="2007", o1="2350")  # a junior until New Year
    result(page, "game 1", "Win")
    share(page, "Copy link")
    link = page.evaluate("navigator.clipboard.readText()")
    assert "date=2025-12-30" in link
    page.clock.set_fixed_time("2026-01-02T12:00:00")
    for address in ("./", link):
        page.goto(address)
        expect(answered(page)).to_contain_text("+36.80")
        expect(page.locator("#typed-on")).to_contain_text("30 Dec 2025")
    page.get_by_role("button", name="today's games").click()
    expect(answered(page)).to_contain_text("+18.40")


@pytest.mark.parametrize("how", ["removed", "typed over", "from a link"])
def test_new_games_do_not_take_the_date_of_those_before(page, how):
    page.clock.set_fixed_time("2026-12-20T12:00:00")
    if how == "from a link":
        start(page, "?rating=1900&born=2008&date=2026-12-20&o1=2350&r1=1")
    else:
        start(page, "?rating=1900&born=2008")
        type_in(page, o1="2350")
        result(page, "game 1", "Win")
    page.clock.set_fixed_time("2027-03-20T12:00:00")
    page.reload()
    expect(answered(page)).to_contain_text("+36.80")
    if how != "typed over":
        page.get_by_role("button", name="Remove game 1").click()
    type_in(page, o1="2340" if how == "typed over" else "2350")
    result(page, "game 1", "Win")
    answered(page)
    assert "date=2027-03-20" in page.url
    expect(page.locator("#typed-on")).to_be_hidden()


def test_games_typed_after_an_average_are_the_headline_and_the_other_way_round(page):
    start(page, "performance?average_opponent=2100&score=6.5/9")
    type_in(page, o1="1800")
    result(page, "game 1", "Draw")
    expect(answered(page).locator(".value").first).to_have_text("1800")
    unfold(page, "average and a score")
    type_in(page, score="4.5/9")
    expect(answered(page).locator(".value").first).to_have_text("2100")
    page.get_by_role("link", name="Use the games").click()
    expect(answered(page).locator(".value").first).to_have_text("1800")


def test_a_saved_file_restores_the_calculation_and_the_others_are_reports(page, open_page):
    start(page, f"{FIVE}&name1=Ada&e2.k=40&e2.o1=2000&e2.r1=1")
    with page.expect_download() as saving:
        share(page, "Save as a file")
    with page.expect_download() as reporting:
        share(page, "Download as text")
    report = reporting.value.path().read_text()
    assert all(figure in report for figure in ("2000", "2020", "+20.00"))

    other = open_page()
    start(other)
    other.locator("#file").set_input_files(saving.value.path())
    expect(headline(other)).to_contain_text("+20.00")
    assert (rows_of(other), other.url) == (rows_of(page), page.url)


def test_a_remembered_k_gives_way_to_a_typed_birth_year(page):
    start(page)
    type_in(page, rating="1900", k="20")
    later = page.context.new_page()
    start(later)
    type_in(later, o1="2350")
    result(later, "game 1", "Win")
    unfold(later, "Which K is mine?")
    type_in(later, born=JUNIOR)
    expect(headline(later)).to_contain_text("+36.80")
    later.get_by_role("button", name="Keep K 20").click()
    expect(answered(later)).to_contain_text(re.compile(r"\+18.40.*check: K", re.S))


def test_the_browser_remembers_the_player_and_not_someone_else_s_link(page):
    start(page)
    type_in(page, rating="1777", k="40")
    start(page, "?rating=2500&k=10&o1=2400&r1=1")
    type_in(page, k="20", rating="2510")
    start(page)
    expect(page.locator("#rating")).to_have_value("1777")
    expect(page.locator("#k")).to_have_value("40")
    unfold(page, "other players")
    page.get_by_role("button", name="Forget my rating").click()
    expect(page.locator("#rating")).to_have_value("")
    page.reload()
    answered(page)
    assert "1777" not in json.dumps(storage_of(page))
    assert page.context.cookies() == []


@pytest.mark.long
def test_two_players_have_their_own_games_and_my_season_has_both(page):
    start(page)
    unfold(page, "other players")
    type_in(page, rating="1900", k="40", applicant="Ada", o1="1900")
    result(page, "game 1", "Win")
    page.get_by_role("button", name="Add another player").click()
    expect(page.locator("#k")).to_have_value("")
    assert rows_of(page) == [":?"]
    type_in(page, applicant="<b>Ben", rating="2100", o1="1900")
    result(page, "game 1", "Loss")
    expect(answered(page)).to_contain_text("-15.20")
    start(page)
    for name, figure in (("Ada", "+20.00"), ("<b>Ben", "-15.20")):
        page.get_by_label("Whose rating").select_option(label=name)
        expect(answered(page)).to_contain_text(figure)
    use_menu(page, "My season")
    page.get_by_role("button", name="Ada").first.click()
    use_menu(page, "Calculator")
    expect(answered(page)).to_contain_text("+20.00")


@pytest.mark.parametrize(
    ("stored", "shown"),
    [
        ('{"system":"fide","rating":"1777","k":"40","born":"2011"}', {"k": "40", "born": "2011"}),
        ('{"system":"glicko2","rating":"1777","deviation":"80"}', {"deviation": "80"}),
        ('{"rating":"1777","peak":"2000"}', {"system": "fide", "peak": "2000"}),
    ],
)
def test_the_first_release_s_remembered_player_opens(page, stored, shown):
    page.goto("./docs")
    page.evaluate("text => localStorage.setItem('elocalc.player', text)", stored)
    for _ in range(2):
        start(page)
        for name, value in {"rating": "1777", **shown}.items():
            expect(page.locator(f"#{name}")).to_have_value(value)


def test_start_again_keeps_the_player_and_the_earlier_games_within_reach(page):
    start(page)
    type_in(page, rating="1500", o1="1600")
    page.get_by_role("link", name="Start again").click()
    assert (page.input_value("#rating"), rows_of(page)) == ("1500", [":?"])
    page.reload()
    unfold(page, "Earlier games")
    page.get_by_role("button", name="1500 · Games: 1").click()
    assert rows_of(page) == ["1600:?"]


@pytest.mark.long
def test_games_too_many_for_a_link_survive_a_reload(page):
    start(page, "?rating=1500&k=1")
    paste(page, "Opponent,Result\n" + "1500,1\n" * 202)
    expect(headline(page)).to_contain_text("+101.00")
    page.reload()
    expect(headline(page)).to_contain_text("+101.00")
    page.click("#share")
    expect(page.get_by_role("button", name="Save as a file")).to_be_visible()
    expect(page.get_by_role("button", name="Copy link")).to_be_hidden()
    page.keyboard.press("Escape")


def test_refused_storage_is_said_and_the_page_still_answers(page):
    page.add_init_script("IDBObjectStore.prototype.put = Storage.prototype.setItem = null")
    start(page)
    type_in(page, rating="1500", o1="1600")
    expect(page.locator("#notice")).to_contain_text("storage is full")
    page.on("dialog", lambda leaving: leaving.accept())
    page.reload()
    expect(answered(page)).to_contain_text("+12.80")
