"""The static site in other languages."""

from playwright.sync_api import expect

from tests.browser.checks import answered, headline, rows_of
from tests.browser.test_languages import switch

LINK = "?rating=1500&k=20&o1=1600&r1=0.5"  # FIDE's table gives 0.36, so 20 × 0.14


def test_the_first_figure_is_the_engines_and_one_catalogue_is_fetched(open_page, host):
    host.lost = ["/engine/"]
    page = open_page(360, service_workers="block")
    page.goto(f"./ru/{LINK}")
    expect(headline(page).locator(".value").first).to_have_text("+2,80")
    quick = headline(page).locator(".verdict").text_content()

    host.lost = []
    page.reload()
    expect(answered(page).locator(".verdict")).to_have_text(quick)
    assert "3 пункта" in quick
    fetched = {path.split("/")[-1][:8] for path in host.asked if "/engine/" in path}
    assert {name for name in fetched if name.startswith(("words", "more"))} == {"words-ru"}


def test_switching_works_with_no_server(open_page, host):
    page = open_page(360)
    page.goto("./")
    answered(page)
    page.fill("#rating", "1500")
    page.fill("#o1", "1600")
    page.check("[name=r1][value='0.5']")
    expect(page.locator("#offline")).to_contain_text("Ready for use offline")
    host.stop()

    switch(page, "fr")
    expect(answered(page)).to_contain_text("+2,80")
    assert rows_of(page)[0] == "1600:0.5"
    for address in ("./de", "./de/index.html", "./de/norm/"):
        page.goto(address)
        expect(page.locator("html[lang=de] main.calculator[style]")).to_have_count(1)
    page.goto("./event")
    expect(page.locator("html[lang=fr] main[data-path=event]")).to_have_count(1)
