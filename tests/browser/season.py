"""The page "My season", as a player works it."""

import json
from pathlib import Path

from playwright.sync_api import expect

VERSION_1 = Path(__file__).parents[1] / "season/files/version-1.json"
KEY = "elocalc-season"
_STORAGE = """async ([key, text]) => {
  const opening = indexedDB.open("elocalc");
  await new Promise((resolve) => { opening.onsuccess = resolve; });
  const files = opening.result.transaction("files", "readwrite").objectStore("files");
  if (text) files.put(text, key);
  const request = key ? files.get(key) : files.getAllKeys();
  await new Promise((resolve) => { files.transaction.oncomplete = resolve; });
  return request.result;
}"""


def ada(*events, **facts):
    """2285 on the list of September 2026, and a junior: K is 40."""
    published = [{"system": "fide", "list": "2026-09", "rating": 2285}]
    return {"name": "Ada Dov", "born": 2011, "published": published, "events": [*events], **facts}


def event(name, day, *games, **more):
    rows = [{"opponent": opponent, "result": result} for opponent, result in games]
    return {"name": name, "systems": ["fide"], "date": day, "games": rows, **more}


def document(*players, **more):
    return {"format": KEY, "version": 1, "players": [*players], **more}


HARBOUR = event("Harbour Open", "2026-09-05", (2450, "win"), (2390, "win"), end="2026-09-06")


class Season:
    def __init__(self, page, day="2026-09-06", players=(), address="season"):
        self.page = page
        self.sheet = page.locator("dialog[open]")
        self.notice = page.locator("#notice")
        self.games = page.locator("#events .games > li")
        self.visit(day, address)
        if players:
            self.load(document(*players))
            self.settle()

    def visit(self, day, address="season"):
        self.page.clock.set_fixed_time(f"{day}T12:00:00")
        self.page.goto(f"./{address}")
        self.page.wait_for_selector("main[data-state]")

    def second_tab(self):
        page = self.page.context.new_page()
        page.set_default_timeout(15_000)
        return Season(page)

    def tap(self, name, exact=False):
        place = self.sheet if self.sheet.count() else self.page.locator("main")
        place.get_by_role("button", name=name, exact=exact).first.click()

    def fill(self, **by_name):
        """`opponent__fide` is the control `opponent:fide`."""
        for name, value in by_name.items():
            control = self.sheet.locator(f"[name='{name.replace('__', ':')}']:enabled").first
            control.evaluate("each => each.closest('details')?.setAttribute('open', '')")
            if control.evaluate("each => each.tagName") == "SELECT":
                control.select_option(value)
            else:
                control.fill(str(value))

    def save(self, **by_name):
        self.fill(**by_name)
        self.sheet.locator(".closing .primary").click()

    def view(self, name):
        self.page.click(f".tabs [data-view={name}]")

    def play(self, opponent, result):
        self.tap("Add today’s game")
        self.page.keyboard.type(str(opponent))
        self.tap(result)

    def give(self, file):
        self.page.set_input_files("#file", file)

    def paste(self, text):
        self.tap("Import games")
        if not self.page.locator("#paste").is_visible():
            self.page.click("#group-paste summary")
        self.page.fill("#paste", text)
        self.page.click("#read")

    def agree(self):
        """Take the review as it stands."""
        self.page.click("#review-apply")
        expect(self.sheet).to_have_count(0)

    def history_shows(self, figure):
        expect(self.page.locator("#panel:not([data-stale]) #headline")).to_contain_text(str(figure))

    def undo(self):
        self.notice.get_by_role("button", name="Undo").click()

    def load(self, content, name="backup.json"):
        text = content if isinstance(content, str) else json.dumps(content)
        with self.page.expect_file_chooser() as picker:
            self.tap("Load a backup")
        picker.value.set_files({"name": name, "mimeType": "text/plain", "buffer": text.encode()})

    def download(self, button):
        with self.page.expect_download() as saved:
            self.tap(button)
        return Path(saved.value.path()).read_bytes()

    def backup(self):
        return json.loads(self.download("Back up"))

    def stored(self, key=KEY, put=None):
        """With no key, all the keys."""
        return self.page.evaluate(_STORAGE, [key, put])

    def settle(self):
        standing = "main:not([data-stale]) #standing section"  # a phone's History hides it
        self.page.wait_for_selector(standing, state="attached", timeout=60_000)

    def shows(self, *figures, system="fide"):
        """Published, live and next, whether or not they are current."""
        expect(self.page.locator(f"#standing-{system} .value")).to_have_text(
            [str(each) for each in figures], timeout=60_000
        )

    def stands(self, *figures, system="fide"):
        self.shows(*figures, system=system)
        self.settle()
        self.shows(*figures, system=system)


def without_uids(value):
    if isinstance(value, dict):
        return {name: without_uids(each) for name, each in value.items() if name != "uid"}
    return list(map(without_uids, value)) if isinstance(value, list) else value
