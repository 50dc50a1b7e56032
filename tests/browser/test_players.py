"""The type-ahead on the rating fields, and the page that searches the list."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import answered, assert_sound, rows_of, serving, turn_to, use_menu
from tests.invented_list import imported

FIND = "**/api/v1/players/find"


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    with serving(ELOCALC_DATA_DIR=imported(tmp_path_factory.mktemp("list"))) as address:
        yield address


@pytest.fixture
def desktop(open_page):
    return open_page()


def own(page):
    return page.get_by_role("combobox", name="Your rating")


def opponent(page, game=1):
    return page.get_by_role("combobox", name=f"Opponent's rating, game {game}")


def offered(page):
    return page.get_by_role("listbox", name="Players").get_by_role("option")


def choose(page, field, text, name):
    field.fill(text)
    offered(page).filter(has_text=name).click()


def test_a_name_fills_in_rating_and_k_by_keyboard(page):
    page.goto("?o1=1655&r1=1")
    own(page).press_sequentially("brand")
    expect(offered(page)).to_contain_text(["Oda", "Sindre", "Tiril", "Jörg"])
    expect(own(page)).to_have_attribute("aria-expanded", "true")
    expect(page.locator(".players-popup")).to_contain_text("FIDE's list of March 2026")
    expect(page.locator(".fault")).to_be_hidden()
    assert_sound(page)
    for key in ("ArrowUp", "ArrowDown", "ArrowDown", "ArrowUp"):
        page.keyboard.press(key)
    highlighted = page.locator(f"#{own(page).get_attribute('aria-activedescendant')}")
    expect(highlighted).to_contain_text("Brand, Oda")
    page.keyboard.press("Enter")
    expect(page.locator("#headline")).to_contain_text("+20.00")  # 40 × (1 − 0.5)
    expect(page).to_have_url(re.compile(r"rating=1655&k=40&born=\d{4}&"))
    expect(page.locator("#players-hint")).to_contain_text("Oda: standard rating 1655 and K 40")
    expect(page.locator("#answer")).to_contain_text("25.0% of the 4 active players")
    expect(own(page)).to_be_focused()
    expect(own(page)).to_have_attribute("aria-expanded", "false")
    assert_sound(page)


def test_an_opponent_is_named_in_an_added_row_and_leaves_k_alone(page):
    page.goto("?rating=1890&k=10&o1=1890&r1=1")
    page.get_by_role("button", name="Add a game").click()
    choose(page, opponent(page, 2), "900006", "Okonkwo, <b>Ada</b>")
    expect(opponent(page, 2)).to_have_value("1890")
    expect(page).to_have_url(re.compile(r"k=10&.*name2=Okonkwo"))
    expect(page.locator(".row .name").last).to_have_text("Okonkwo, <b>Ada</b>")
    choose(page, opponent(page, 2), "tiril", "Tiril")
    expect(page).to_have_url(re.compile(r"o2=unrated&name2=Brandvold%2C\+Tiril&federation2=NOR$"))


def test_an_unknown_k_does_not_keep_the_last_players(desktop):
    desktop.goto("?rating=2612&k=10&o1=1890&r1=1")
    choose(desktop, own(desktop), "zoe grünwald", "Zoe")
    expect(desktop).to_have_url(re.compile(r"rating=1890&born=1990&"))
    expect(desktop.locator("#players-hint")).to_contain_text("1890 and no K")


def test_chosen_players_follow_the_pool_and_typed_ratings_stay(desktop):
    desktop.goto("?o1=1500&r1=1&o2=2612&r2=0")
    choose(desktop, own(desktop), "sindre", "Sindre")
    choose(desktop, opponent(desktop), "ada", "Ada")
    desktop.get_by_label("Rating system").select_option("fide-rapid")
    expect(desktop).to_have_url(re.compile(r"rating=2580&k=20&.*o1=1750&.*o2=2612"))
    desktop.get_by_label("Rating system").select_option("fide-blitz")
    expect(desktop.locator("#players-hint")).to_contain_text("standard rating 2612 and no K")
    expect(desktop.get_by_label("K", exact=True)).to_have_value("")


def test_it_is_offered_for_fides_systems_alone(desktop):
    desktop.goto("?system=elo")
    expect(desktop.locator("html")).to_have_class("scripted")
    expect(own(desktop)).to_have_count(0)
    desktop.get_by_label("Rating system").select_option("fide")
    choose(desktop, own(desktop), "jorg", "Jörg")
    expect(own(desktop)).to_have_value("2105")


@pytest.mark.parametrize("key", ["Escape", "Tab", "Enter"])
def test_a_name_left_in_the_field_takes_the_old_answer_away(desktop, key):
    desktop.goto("?rating=1500&k=20&o1=1600&r1=1")
    opponent(desktop).fill("nobody")
    expect(desktop.locator(".players-popup")).to_contain_text("Nobody matches")
    desktop.keyboard.press(key)
    expect(desktop.locator(".players-popup")).to_be_hidden()
    expect(desktop.locator("#headline")).to_contain_text("Still needed: Game 1")
    expect(desktop.locator("#headline .value")).to_have_count(0)


def test_ratings_and_the_fields_own_words_are_not_searched_for(desktop):
    searches = []
    desktop.on("request", lambda request: "players/find" in request.url and searches.append(1))
    desktop.goto("?rating=1500&k=20&o1=1700&r1=1")
    for text in ("1600", "unrated", "bye"):
        opponent(desktop).fill(text)
        expect(desktop).to_have_url(re.compile(f"o1={text}"))
    assert searches == []


def test_enter_never_takes_a_match_for_older_text(desktop):
    desktop.goto("")
    own(desktop).fill("brand")
    expect(offered(desktop)).to_have_count(4)
    waiting = []
    desktop.route(FIND, lambda route: waiting.append(route))
    with desktop.expect_request(FIND):
        own(desktop).fill("brand sindre")
    desktop.keyboard.press("Enter")
    expect(own(desktop)).to_have_value("brand sindre")
    waiting[0].continue_()
    expect(offered(desktop)).to_have_count(1)
    desktop.keyboard.press("Enter")
    expect(own(desktop)).to_have_value("2612")


def test_a_search_that_fails_says_so(desktop):
    desktop.goto("")
    desktop.route(FIND, lambda route: route.abort())
    own(desktop).fill("brand")
    expect(desktop.locator(".players-popup")).to_contain_text("Type the rating instead")


def test_a_phone_can_swap_its_keypad_for_letters(open_page):
    page = open_page(360, has_touch=True, is_mobile=True)
    page.goto("")
    expect(own(page)).to_have_attribute("inputmode", re.compile("decimal|numeric"))
    page.get_by_role("button", name="Type names").tap()
    expect(own(page)).to_have_attribute("inputmode", "text")
    page.keyboard.type("oda")
    offered(page).filter(has_text="Oda").tap()
    expect(own(page)).to_have_value("1655")


def test_the_players_page_follows_the_typing(page):
    page.goto("players")
    page.get_by_label("Name or FIDE ID").fill("brand")
    expect(page.get_by_role("link", name="Hildebrand, Jörg")).to_be_visible()
    assert_sound(page)


def test_the_players_page_leads_to_the_calculator_without_scripts(plain_page):
    plain_page.goto("players")
    plain_page.get_by_label("Name or FIDE ID").fill("sindre")
    plain_page.get_by_role("button", name="Find").click()
    plain_page.get_by_role("link", name="Brandvold, Sindre").click()
    expect(plain_page.get_by_label("Your rating")).to_have_value("2612")
    expect(plain_page.get_by_label("K", exact=True)).to_have_value("10")


def test_the_players_page_gives_a_player_and_an_opponent_to_the_games_in_hand(desktop):
    page = desktop
    page.goto("?rating=1500&o1=1655&r1=1")
    answered(page)
    for text, link in (("sindre", "Add"), ("oda", "Brand, Oda")):
        use_menu(page, "Players")
        page.get_by_label("Name or FIDE ID").fill(text)
        page.get_by_role("link", name=link, exact=True).click()
        answered(page)
    assert rows_of(page) == ["1655:1", "2612:?"]
    expect(page.locator("#born")).not_to_have_value("")
    expect(page.locator("#headline")).to_contain_text("+20.00")
    turn_to(page, "Norm")
    expect(page.get_by_label("Title, game 2")).to_have_value("GM")


def test_looking_someone_up_leaves_the_remembered_player_alone(desktop):
    desktop.goto("")
    own(desktop).fill("1777")
    own(desktop).blur()
    choose(desktop, own(desktop), "sindre", "Sindre")
    desktop.get_by_role("link", name="Start again").click()
    expect(own(desktop)).to_have_value("1777")
    expect(desktop.locator("#k")).to_have_value("")
