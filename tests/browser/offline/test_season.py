"""My season on the static site, with the host stopped, and across an update."""

from playwright.sync_api import expect

from tests.browser.season import HARBOUR, Season, ada


def test_games_are_entered_offline_and_outlive_an_update(open_page, host, newer):
    page = open_page(360)
    season = Season(page, players=[ada(HARBOUR)])
    page.locator("#offline", has_text="Ready for use offline").wait_for(timeout=120_000)
    host.stop()

    season.visit("2026-11-07")
    season.play(2400, "Win")
    season.stands(2285, 2350.6, 2351)
    season.paste("Opponent,Result,Date\n2400,1,2026-11-07\n2380,1,2026-11-07")
    season.agree()
    season.stands(2285, 2361.8, 2362)
    season.view("history")
    expect(page.locator("#panel svg").first).to_be_visible()
    season.view("backup")
    assert season.download("XLSX").startswith(b"PK")
    expect(page.locator("#backup")).to_contain_text("never leaves this device")
    season.visit("2026-11-07", "history?rating=1800&k=20&o1=1800&r1=1")
    season.history_shows(1810)
    season.tap("Close them")
    season.view("backup")
    saved = season.backup()

    host.publish(newer)
    page.evaluate("dispatchEvent(new Event('online'))")
    season.notice.get_by_role("button", name="Reload").click()
    expect(page.locator("script[src*='app-newer']").first).to_be_attached()
    season.stands(2285, 2361.8, 2362)
    assert season.backup() == saved


def test_a_game_is_kept_before_the_engine_has_started(open_page, host):
    host.lost = ["/engine/"]
    page = open_page(360, service_workers="block")
    season = Season(page)
    season.tap("Start a season")
    season.save(name="Ada Dov", born=2011, rating=2285)
    season.play(2450, "Win")
    expect(season.games).to_contain_text("waiting")
    host.lost = []
    season.visit("2026-09-06")
    season.stands(2285, 2313.8, 2314)
