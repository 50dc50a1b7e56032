"""The plan page as a player uses it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_fits, assert_sound, headline, turn_to


@pytest.fixture
def width():
    return 360


def test_a_plan_follows_from_the_calculator_and_offers_titles(page):
    page.goto("?rating=2280&k=20&o1=2280&r1=1&o2=2280&o3=2280&o4=2280")
    turn_to(page, "Plan")
    expect(headline(page)).to_contain_text("1 / 3")
    page.get_by_role("link", name="FM", exact=True).click()
    page.wait_for_url(re.compile("target=2300"))
    expect(headline(page)).to_contain_text("2 / 3")
    expect(page.get_by_role("img", name=re.compile("You need 2$"))).to_be_visible()
    assert_sound(page)
    page.get_by_label("Target", exact=True).fill("2320")
    expect(headline(page)).to_contain_text("3 / 3")
    expect(page).to_have_url(re.compile("target=2320"))


def test_it_works_without_scripts(plain_page):
    page = plain_page
    page.goto("plan?rating=1800&k=20&o1=1800&o2=1800")
    page.get_by_label("Target", exact=True).fill("1810")
    page.locator("#submit").click()
    expect(headline(page)).to_contain_text("1.5 / 2")
    assert_fits(page)
