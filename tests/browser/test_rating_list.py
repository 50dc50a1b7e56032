import pytest

from tests import invented
from tests.browser.checks import assert_sound
from tests.doors import run_json


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_published_list_is_accessible_and_fits(open_page, width, scheme, tmp_path):
    games, out = tmp_path / "games.csv", tmp_path / "list.html"
    games.write_bytes(invented.as_csv(invented.event(12, 3)))
    run_json("rate", games, "--system", "glicko2", "--out", out)
    page = open_page(width, color_scheme=scheme)
    page.goto(out.as_uri())
    assert_sound(page)
    assert page.locator("tbody th").first.bounding_box()["width"] >= 130


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_published_site_is_accessible_and_fits(open_page, width, scheme, tmp_path):
    games, site = tmp_path / "games.csv", tmp_path / "www"
    games.write_bytes(invented.as_csv(invented.event(8, 4, days_apart=7, unrated=0.3)))
    run_json("rate", games, "--system", "elo", "--provisional", 5, "--site", site)
    page = open_page(width, color_scheme=scheme)
    page.goto((site / "index.html").as_uri())
    assert_sound(page)
    for link, shown in ((".ranking a", "svg"), ("nav a:last-child", ".evenings")):
        page.locator(link).first.click()
        page.wait_for_selector(shown)
        assert_sound(page)
