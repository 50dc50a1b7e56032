"""What the tests of the Event page share."""

import csv
import io

from playwright.sync_api import expect

from tests.event.support import OPEN, games


def chosen(name, text):
    data = text if isinstance(text, bytes) else text.encode()
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


# Ada is 100 points up, so she expects 0.64 and her win is worth 0.36 K.
CUP_TEXT = games("2026-01-10,1,Ada,2000,Ben,1900,1-0,Winter Cup", more=",event")
CUP = chosen("cup.csv", CUP_TEXT)
HARBOUR = chosen("open.trf", OPEN.read_bytes())
PDF = chosen("scan.pdf", b"%PDF-1.7 a scan")


def settled(page):
    """The script has taken up the page, and no answer is awaited."""
    page.wait_for_selector("body:not(.moving) main[data-started]:not([data-waiting])")


def visit(page, address):
    page.goto(address)
    settled(page)


def give(page, file, field="file", button=None):
    """`button` is the review's, where one comes."""
    page.set_input_files(f"#{field}", file)
    if button:
        page.get_by_role("button", name=button).click()
        expect(page.locator("#step")).to_be_hidden()
    if isinstance(file, dict):
        expect(page.locator(f"#{field}-name")).to_contain_text(file["name"])
    settled(page)


def unfold(page, title):
    fold = page.locator("details", has=page.get_by_text(title, exact=True))
    if fold.get_attribute("open") is None:
        fold.locator("summary").click()


def paste(page, text):
    unfold(page, "Or paste a table or PGN")
    page.fill("#paste", text)
    page.click("#read")


def by_menu(page, path):
    if page.get_by_role("button", name="Menu").is_visible():
        page.get_by_role("button", name="Menu").click()
    page.locator(f"#menu a[href$='/{path}']").click()
    expect(page.locator("main")).to_have_attribute("data-path", path)


def row_of(page, name):
    return page.locator("tbody", has=page.get_by_role("button", name=name, exact=True))


def correct(page, name, label, value):
    pencil = page.get_by_role("button", name=f"Correct {name}")
    if pencil.get_attribute("aria-expanded") == "false":
        pencil.click()
    row_of(page, name).get_by_label(label, exact=True).fill(value)


def downloaded(page, kind="CSV"):
    """The file's name and its rows."""
    page.click("#share")
    with page.expect_download() as download:
        page.get_by_role("button", name=kind).click()
    text = download.value.path().read_text("utf-8-sig")
    return download.value.suggested_filename, list(csv.DictReader(io.StringIO(text)))


class Line:
    """The way to the server for a context's questions: "good", "slow" or "dead"."""

    def __init__(self, context):
        self.state, self.held = "good", []
        context.route(lambda url: url.endswith("/event"), self._take)

    def _take(self, route):
        if route.request.method != "POST" or self.state == "good":
            route.fallback()
        elif self.state == "dead":
            route.abort()
        else:
            self.held.append(route)

    def mend(self):
        """What was held up arrives, the oldest last."""
        self.state = "good"
        while self.held:
            self.held.pop().fallback()
