"""The DWZ on the static site. Between equals, an adult's win gains 28 × 0.5."""

from playwright.sync_api import expect

from tests.browser.season import Season, event


def test_a_season_asks_whether_a_dwz_includes_an_event(open_page):
    page = open_page(360)
    published = [{"system": "dwz", "list": "2026-12", "rating": "1814-45"}]
    won = event("Advent", "2026-12-05", (1814, "win"), systems=["dwz"])
    uwe = {"name": "Uwe", "born": 1980, "published": published, "events": [won]}
    season = Season(page, "2026-12-20", [uwe])
    season.stands(1814, 1828, 1828, system="dwz")
    season.tap("Yes", exact=True)
    season.stands(1814, 1814, 1814, system="dwz")
    expect(page.locator("#standing-dwz")).to_contain_text("Index 45")

    season.view("ratings")
    season.tap("Add a published rating")
    season.save(rating="1830-46")
    season.stands(1830, 1830, 1830, system="dwz")
    expect(page.locator("#published li")).to_have_count(2)

    page.goto("./?system=dwz&rating=1887-44&born=1986&date=2026-10-03&o1=1887&r1=1")
    expect(page.locator("#headline")).to_contain_text("1901", timeout=60_000)
