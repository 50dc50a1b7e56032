"""The performance, first rating and norm pages in a browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_fits, assert_sound

FIVE = "o1=1902&r1=0.5&o2=1877&r2=0.5&o3=1884&r3=1&o4=2012&r4=0&o5=1832&r5=1"


def show_example(page, path):
    page.goto(path)
    page.get_by_role("link", name="Show an example").click()
    page.wait_for_url(re.compile("o1="))


@pytest.mark.parametrize(
    ("path", "said"), [("/performance", "2046"), ("/initial", "1781"), ("/norm", "made")]
)
def test_each_has_an_example(open_page, path, said):
    page = open_page()
    show_example(page, path)
    expect(page.locator("#headline")).to_contain_text(said)


def test_an_unrated_player_goes_from_the_calculator_to_a_first_rating(page):
    page.goto(f"/?rating=1500&{FIVE}")
    page.get_by_label("Your rating").fill("unrated")
    expect(page.locator("#rating-error")).to_contain_text("first rating")
    page.get_by_role("button", name="Find your first rating").click()
    expect(page.locator("#headline")).to_contain_text("1922")


def test_a_norm_follows_the_form_and_its_link_reopens(page):
    show_example(page, "/norm")
    page.get_by_label("Federation, game 2").fill("DEU")
    expect(page.locator("#o2-error")).to_contain_text("Did you mean GER")
    page.get_by_label("Federation, game 2").fill("GER")
    page.get_by_role("radiogroup", name="Result, game 9").get_by_label("Still to play").check()
    expect(page.locator("#answer")).to_contain_text("Needs only to play the last game")
    page.get_by_label("Rounds").fill("11")
    expect(page.get_by_role("heading", name="Ways to the")).to_be_visible()
    page.reload()
    expect(page.locator("#headline")).to_contain_text("1.5 out of 3")
    assert_sound(page)


def test_a_norm_without_scripts(plain_page):
    plain_page.goto(f"/norm?{FIVE}")
    plain_page.get_by_label("Your federation").fill("nor")
    plain_page.get_by_role("button", name="Calculate").click()
    expect(plain_page.locator("#answer")).to_contain_text("4 games")
    assert_fits(plain_page)


def test_a_norm_prints_as_a_sheet(open_page):
    page = open_page()
    show_example(page, "/norm")
    page.goto(f"{page.url}&applicant=Ada+Example")
    page.emulate_media(media="print")
    expect(page.locator("#form")).to_be_hidden()
    expect(page.get_by_text("IM norm, Ada Example")).to_be_visible()
    expect(page.get_by_role("heading", name="Numbers for the certificate")).to_be_visible()


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_sheet_of_thirteen_rounds_fits_one_page(open_page, paper):
    page = open_page()
    rounds = (
        f"o{n}={2000 if n == 1 else 2480}&r{n}={int(n < 10)}&name{n}=Opponent+{n}"
        f"&title{n}=GM&federation{n}={('IND', 'GER', 'USA')[n % 3]}"
        for n in range(1, 14)
    )
    page.goto(f"/norm?federation=NOR&applicant=Ada+Example&{'&'.join(rounds)}")
    expect(page.get_by_role("heading", name="Numbers for the certificate")).to_be_visible()
    margin = dict.fromkeys(["top", "bottom", "left", "right"], "1cm")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper, margin=margin))) == 1
