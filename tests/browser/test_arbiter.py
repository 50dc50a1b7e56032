"""An arbiter's days on the Event page. tests/event/test_rounds.py checks the figures."""

from playwright.sync_api import expect

from tests.browser.checks import assert_fits, assert_sound
from tests.browser.held import HARBOUR, chosen, give, settled, unfold, visit
from tests.event.test_rounds import MASTERS


def test_the_first_players_are_on_a_phones_first_screen(open_page):
    page = open_page(360)
    page.set_viewport_size({"width": 360, "height": 640})
    visit(page, "event")
    give(page, HARBOUR)
    page.evaluate("scrollTo(0, 0)")
    expect(page.locator("#players-table tbody").nth(2)).to_be_in_viewport(ratio=1)
    assert_fits(page)


def fill_in_and_print_the_norms(page):
    page.evaluate(
        "window.printed = []; window.print = () => printed.push(document.body.innerText); 0"
    )
    page.locator("#question").get_by_role("button", name="No").click()
    expect(page.locator("#question")).to_contain_text("a woman?")
    page.click("#open-sheets")
    unfold(page, "Fill in the event’s details")
    page.get_by_label("Chief arbiter").fill("Pia Lund")
    expect(page.locator(".norm-sheet").first).to_contain_text("Pia Lund")
    assert_sound(page)
    page.go_back()
    page.click("#print-norms")
    page.wait_for_function("() => printed.length")
    (printed,) = page.evaluate("printed")
    assert printed.count("Pia Lund") == page.locator(".norm-sheet").count() > 1
    settled(page)


def test_one_tap_prints_every_norm_with_what_was_typed(open_page):
    page = open_page(360)
    visit(page, "event")
    give(page, chosen("masters.csv", MASTERS))
    fill_in_and_print_the_norms(page)
