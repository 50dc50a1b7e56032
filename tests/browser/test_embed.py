"""The compact calculator on the served site."""

from playwright.sync_api import expect

from tests.browser.checks import assert_sound, headline, result


def test_it_follows_the_typing_and_leads_to_the_working(page):
    page.goto("./embed")
    expect(page.get_by_label("Put it on your site")).to_be_visible()
    page.get_by_label("Your rating").fill("1500")
    opponent = page.get_by_label("Opponent's rating, game 1")
    opponent.fill("1600")
    opponent.press("Tab")
    page.keyboard.press("d")
    expect(headline(page)).to_contain_text("+2.80")  # 20 × (0.5 − 0.36)
    assert_sound(page)

    field, win = opponent.bounding_box(), page.get_by_label("Win").first.bounding_box()
    assert win["x"] >= field["x"] + field["width"], "the results cover the opponent's rating"

    page.goto(page.get_by_role("link", name="See how it is calculated").get_attribute("href"))
    expect(headline(page)).to_contain_text("+2.80")


def test_it_works_without_scripts(plain_page):
    plain_page.goto("./embed?system=elo&rating=1500&k=32&o1=1500")
    result(plain_page, "game 1", "Win")
    plain_page.get_by_role("button", name="Calculate").click()
    expect(headline(plain_page)).to_contain_text("+16.00")
