"""The Club page as its officer works it."""

from playwright.sync_api import expect


def open_club(page):
    page.goto("club")
    page.wait_for_selector("main[data-state]")
    return page


def choose(page, name, data, picker="#file"):
    page.set_input_files(picker, {"name": name, "mimeType": "text/plain", "buffer": data})


def press(page, name):
    page.get_by_role("button", name=name, exact=True).locator("visible=true").last.click()


def done(page, said):
    expect(page.locator("#notice")).to_contain_text(said, timeout=60_000)
    expect(page.locator("dialog[open]")).to_have_count(0)


def show(page, view):
    press(page, view.capitalize())
    page.wait_for_selector(f"main:not([data-stale]) [data-shows={view}]", timeout=60_000)


def ratings(page):
    """The ranked list, by name."""
    show(page, "list")
    rows = page.locator("[data-of-section=''] > table tbody tr")
    cells = "rows => rows.map(row => [row.cells[1].textContent, row.cells[2].textContent])"
    return dict(rows.evaluate_all(cells))


def saved(page, button):
    with page.expect_download(timeout=60_000) as download:
        press(page, button)
    return download.value.path().read_bytes()
