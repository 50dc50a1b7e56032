"""The calculator as a player uses it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import (
    answered,
    assert_fits,
    assert_sound,
    give,
    headline,
    result,
    turn_to,
    unfold,
)
from tests.calculator.support import pgn

PERIOD = "?rating=1850&k=20&o1=1600&r1=0.5&o2=1990&r2=1&o3=2310&r3=0&o4=1800&r4=%2B&o5=1900"


@pytest.fixture
def width():
    return 360


def test_results_follow_the_typing_and_the_link_holds_them(page):
    page.goto("")
    page.get_by_label("Your rating").fill("1500")
    page.get_by_label("K", exact=True).fill("20")
    opponent = page.get_by_label("Opponent's rating, game 1")
    opponent.press_sequentially("1600", delay=60)
    expect(headline(page)).to_contain_text("+12.80")
    expect(opponent).to_be_focused()
    result(page, "game 1", "Draw")
    expect(headline(page)).to_contain_text("You gain 3 points: 1503")
    expect(page).to_have_url(re.compile(r"rating=1500&k=20&date=[\d-]+&o1=1600&r1=0.5$"))
    assert_sound(page)
    page.reload()
    expect(headline(page)).to_contain_text("1503")
    expect(opponent).to_have_value("1600")


def test_rows_and_events_come_and_go(page):
    page.goto("?rating=2040&k=20&o1=2500&r1=0")
    answered(page)
    page.get_by_role("button", name="Add a game").click()
    page.keyboard.type("2000")
    result(page, "game 2", "Win")
    expect(headline(page)).to_contain_text("+7.20")  # 20 × (0 − 0.08) + 20 × (1 − 0.56)
    page.get_by_role("button", name="Remove game 1").click()
    expect(headline(page)).to_contain_text("+8.80")
    expect(page.get_by_label("Opponent's rating, game 1")).to_have_value("2000")
    page.get_by_role("button", name="Add another event").click()
    expect(page.get_by_label("Opponent's rating, event 2, game 1")).to_be_focused()
    page.keyboard.type("2000")
    result(page, "event 2, game 1", "Win")
    page.get_by_text("About this event").last.click()
    page.get_by_label("Rating at its start").last.fill("2000")
    expect(headline(page)).to_contain_text("+18.80")
    assert_sound(page)
    page.get_by_role("button", name="Remove event 1", exact=True).click()
    expect(headline(page)).to_contain_text("2050")


def test_it_works_without_scripts(plain_page):
    page = plain_page
    page.goto("")
    page.get_by_label("Your rating").fill("1,500")
    page.get_by_label("Opponent's rating, game 1").fill("1600")
    result(page, "game 1", "Draw")
    page.get_by_role("button", name="Add a game").click()
    page.get_by_label("Opponent's rating, game 2").fill("1700")
    result(page, "game 2", "Win")
    page.get_by_label("Opponent's rating, game 2").press("Enter")
    expect(headline(page)).to_contain_text("+18.00")
    page.get_by_role("button", name="Remove game 1").click()
    expect(headline(page)).to_contain_text("+15.20")
    page.get_by_label("Rating system").select_option("elo")
    page.get_by_role("button", name="Calculate").click()
    page.get_by_role("link", name="Use 1,500, as in FIDE Standard").click()
    expect(headline(page)).to_contain_text("1515.2")
    page.get_by_label("K", exact=True).fill("32")
    turn_to(page, "Performance")
    expect(headline(page)).to_contain_text("2500")  # 1700 + 800
    page.get_by_label("Rating system").select_option("fide")
    turn_to(page, "Rating change")
    expect(headline(page)).to_contain_text("+15.20")
    page.get_by_label("Rating system").select_option("elo")
    page.get_by_role("button", name="Calculate").click()
    expect(page.get_by_label("K", exact=True)).to_have_value("32")
    assert_fits(page)


def test_a_slow_answer_never_replaces_a_newer_one(open_page):
    page = open_page()
    # Without this, the first request would be cancelled and never answer at all.
    page.add_init_script("const real = fetch; fetch = (url) => real(url)")
    page.goto("?rating=1500&k=20&o1=1500&r1=1")
    held = []
    page.route(re.compile("o1=1600"), lambda route: held.append(route))
    with page.expect_request(re.compile("o1=1600")):
        page.locator("#o1").fill("1600")
    page.locator("#o1").fill("1700")
    expect(headline(page)).to_contain_text("+15.20")
    with page.expect_request_finished():
        held[0].continue_()
    page.wait_for_timeout(200)
    assert "+15.20" in headline(page).inner_text()
    assert "o1=1700" in page.url


def test_what_is_typed_before_the_script_arrives_is_answered(open_page):
    page, held = open_page(), []
    page.route("**/app.js", lambda route: held.append(route))
    page.goto("?rating=1500&k=20&o1=1600&r1=0.5", wait_until="commit")
    page.get_by_label("Opponent's rating, game 1").fill("1700")
    expect(headline(page)).to_contain_text("+2.80")
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    expect(headline(page)).to_contain_text("+5.20")


def test_switching_system_keeps_the_games_and_shows_only_its_inputs(page):
    page.goto("?rating=1500&k=20&o1=1700&r1=1")
    page.locator("#system").focus()
    page.locator("#system").select_option("lichess")
    expect(page.locator("#deviation")).to_be_visible()
    expect(page.locator("#k")).to_have_count(0)
    expect(page.locator("#o1")).to_have_value("1700")
    expect(page.locator("#system")).to_be_focused()


def test_the_keyboard_alone_is_enough(open_page):
    page = open_page()
    page.goto("?rating=1500&k=20")
    answered(page)
    page.locator("#o1").focus()
    for key in [*"1600", "Tab", "d", "Tab", "Tab", "Enter", *"1700", "Tab", "ArrowRight"]:
        page.keyboard.press(key)
    expect(headline(page)).to_contain_text("+18.00")


def test_forfeits_and_unrated_opponents_need_no_letters(open_page):
    page = open_page(360)
    page.goto("?rating=2000&k=20&o1=2100&r1=1&o2=1900&r2=1")
    page.get_by_label("Forfeits, byes, names").check()
    result(page, "game 1", "forfeit win")
    page.get_by_role("button", name="unrated opponent").last.click()
    expect(headline(page)).to_contain_text("0 / 0")
    assert_sound(page)


def test_on_a_phone_the_headline_stays_in_view_and_inputs_raise_the_number_pad(open_page):
    page = open_page(360)
    page.goto(PERIOD)
    page.get_by_role("heading", name="How it is calculated").scroll_into_view_if_needed()
    expect(headline(page)).to_be_in_viewport(ratio=1)
    for name in ("rating", "k", "o1"):
        assert page.locator(f"#{name}").get_attribute("inputmode") in ("numeric", "decimal")


def test_a_phone_s_first_screen_answers(open_page):
    page = open_page(360)
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto("")
    answered(page)
    page.locator("#rating").fill("1900")
    page.locator("#o1").fill("1900")
    result(page, "game 1", "Win")
    expect(headline(page)).to_contain_text(
        re.compile(r"gain 10 points: 1910.*\+10.00.*draw\s*0.00.*loss\s*-10.00.*K 20 assumed", re.S)
    )
    assert page.evaluate("scrollY") == 0
    assert page.get_by_role("button", name="Remove game 1").bounding_box()["width"] >= 44
    for part in (page.get_by_role("radiogroup"), page.locator("#k-40"), page.locator("#system")):
        expect(part).to_be_in_viewport(ratio=1)
    page.click("#k-40")
    expect(headline(page)).to_contain_text("gain 20 points: 1920")
    page.fill("#rating", "1200")
    page.get_by_role("link", name="Use plain Elo").click()
    expect(page.locator("#system")).to_have_value("elo")
    expect(headline(page)).to_contain_text("1219.7")  # 20 × (1 − 1 / (1 + 10^1.75))


def test_a_sites_export_opens_in_history(page):
    tags = '[Site "https://lichess.org/abcdefgh"]\n[WhiteRatingDiff "+37"]\n[Date'
    games = (pgn("Jane", name, clock="180+0").replace("[Date", tags, 1) for name in ("Bo", "Cy"))
    export = "".join(games).replace("Club", "Rated Blitz game").replace("abcdefgh", "hgfedcba", 1)
    page.goto("")
    answered(page)
    give(page, "lichess.pgn", export.encode())
    expect(page.locator("#review-export")).to_contain_text("2037")
    page.click("#review-history")
    expect(page.locator("main[data-path=history] #headline")).to_contain_text("2037")


def test_every_fault_is_marked_at_once_in_the_form_s_words(open_page):
    page = open_page(360)
    page.goto("plan?rating=1900&o1=1800&r1=1&o2=1800&o3=1800&r3=0")
    for name, typed in {"o1": "192", "o3": "", "target": "6.5"}.items():
        page.locator(f"#{name}").fill(typed)
    unfold(page, "Date and rules")
    page.locator("#date").fill("2062-01-10")
    expect(page.locator("#date-error")).to_contain_text("Check the year")
    expect(page.locator("#o1-error")).to_contain_text("missing digit")
    expect(page.locator("#o3-error")).to_contain_text("Type a rating")
    expect(page.locator("#target-error")).to_contain_text("looks like a score")
    expect(headline(page)).to_contain_text("Still needed: Game 3.")
    page.fill("#o2", "18o0")
    expect(page.locator("#o2")).to_have_attribute("aria-invalid", "true")
    assert_sound(page)
    page.fill("#o2", "1800")
    expect(page.locator("#o2-error")).to_be_empty()


@pytest.mark.parametrize(
    "size",
    [
        (1280, 740),
        *(
            pytest.param(each, marks=pytest.mark.long)
            for each in [(360, 740), (740, 360), (740, 1280)]
        ),
    ],
)
def test_every_view_is_sound_upright_and_on_its_side(open_page, size):
    page = open_page(color_scheme="dark" if size[0] == 740 else "light")
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    page.goto(PERIOD)
    views = ["Performance", "Norm", "Plan", "First rating"] if size[0] == 360 else ["Norm"]
    for view in views:
        answered(page)
        turn_to(page, view)
        answered(page)
        page.evaluate("for (const fold of document.querySelectorAll('details')) fold.open = true")
        assert_sound(page)


def test_the_menu_is_within_reach_on_a_phone_on_its_side(open_page):
    page = open_page()
    page.set_viewport_size({"width": 640, "height": 280})
    page.goto("")
    page.get_by_role("button", name="Menu").click()
    expect(page.locator("#menu")).to_be_in_viewport(ratio=1)
    page.locator("#menu a").last.click()
    expect(page.locator("#menu a").last).to_have_attribute("aria-current", "page")


def test_the_first_page_is_under_50_kb(open_page):
    page, sizes = open_page(), []
    page.on("requestfinished", lambda request: sizes.append(request.sizes()["responseBodySize"]))
    page.goto("", wait_until="networkidle")
    answered(page)
    assert 10_000 < sum(sizes) < 50_000


def test_print_shows_the_answer_without_the_form(open_page):
    page = open_page()
    page.goto(PERIOD)
    page.emulate_media(media="print")
    expect(page.locator("#form")).to_be_hidden()
    expect(page.get_by_role("heading", name="How it is calculated")).to_be_visible()


@pytest.mark.parametrize(
    ("address", "width", "scheme"),
    [
        (PERIOD, 360, "dark"),
        ("reference", 360, "light"),
        ("docs", 1280, "dark"),
        ("a/b", 360, "light"),
    ],
)
def test_pages_are_accessible_and_call_no_third_party(open_page, site, width, address, scheme):
    page = open_page(width, color_scheme=scheme)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(address)
    assert_sound(page)
    assert [url for url in asked if not url.startswith(site)] == []


def test_the_menu_opens_on_a_phone_without_scripts(open_page):
    page = open_page(360, java_script_enabled=False)
    page.goto("")
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("navigation", name="Pages").get_by_text("Reference").click()
    expect(page.get_by_role("heading", name="Expected score (PD)")).to_be_visible()
