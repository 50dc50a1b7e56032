"""An arbiter goes through a real league round by round, in a hall with no connection."""

import pytest
from playwright.sync_api import expect

from tests.browser.held import chosen, give, settled, visit
from tests.browser.test_arbiter import fill_in_and_print_the_norms
from tests.event.support import after_round, report
from tests.event.test_rounds import LEAGUE, MASTERS
from tests.shared import needs_shared


@pytest.mark.long
@needs_shared
def test_an_arbiter_rates_corrects_and_publishes_each_round_offline(open_page, host):
    page = open_page(360)
    visit(page, "event")
    expect(page.locator("#offline")).to_contain_text("Ready")
    host.stop()
    for number in (1, 2, 3):
        text = after_round(LEAGUE, number)
        give(page, chosen(f"round-{number}.trf", text), button=number > 1 and "Update")
        expect(page.locator("#players-table thead")).to_contain_text(f"Round {number}")
        top = next(each for each in report(text)["players"] if each["last_round_change"])
        row = page.locator("#players-table tbody", has_text=top["name"])
        expect(row).to_contain_text(f"{top['last_round_change']:+.2f}")
        if number == 1:
            row.locator(".edit button").click()
            row.get_by_label("Federation").select_option("FAI")
            row.get_by_role("button", name="Done").click()
            settled(page)
        page.click("#share")
        with page.expect_download() as download:
            page.click("#export-html")
        published = download.value.path().read_text("utf-8")
        assert f"after round {number}" in published
        assert "FAI" in published
        page.reload()
        settled(page)

    page.select_option("#team", top["team"])
    expect(page.locator("#team-total")).to_be_visible()
    give(page, chosen("masters.csv", MASTERS), button="Add as a new event")
    fill_in_and_print_the_norms(page)
