"""Seeded random walks over the History page, beside a model of what they were given.

After each step the page shows the model's source and values, and either the library's figures
for them or none at all.
"""

import random
from copy import deepcopy
from dataclasses import dataclass, field

import pytest
from playwright.sync_api import expect

from elocalc.model.errors import InputError
from elocalc.readers.source import Source
from elocalc.service.history import HISTORY
from tests.browser.held import (
    PDF,
    Line,
    by_menu,
    chosen,
    settled,
    visit,
)
from tests.service.test_history import TABLE

# One snapshot, so that the figures and the mark of waiting are of the same moment.
SHOWN = """() => ({
  waiting: "waiting" in document.querySelector("main").dataset,
  source: document.querySelector("#file-name").textContent,
  figure: document.querySelector("#headline .value")?.textContent ?? null,
  values: Object.fromEntries([...document.forms.form].map((each) => [each.name, each.value])),
  players: Object.fromEntries([...document.querySelectorAll("#field tbody")].map((body) => [
    body.querySelector(".link").textContent,
    [...body.rows[0].querySelectorAll("[data-value]")].map((cell) => Number(cell.dataset.value)),
  ])),
})"""


@dataclass
class Given:
    """What one tab has in hand. Tabs on the same source share one of these."""

    file: dict | None = None
    k: str = ""
    corrections: dict = field(default_factory=dict)  # by player, then by input
    games: dict = field(default_factory=dict)  # by row: opponent, result and date

    def request(self):
        files = self.file and [Source.from_bytes(self.file["name"], self.file["buffer"])]
        return {"file": files, "k": self.k or None}


class Walk:
    def __init__(self, page, seed):
        self.rng, self.line = random.Random(seed), Line(page.context)
        self.tabs, self.page, self.log = {page: Given()}, page, ""
        visit(page, self.path)

    @property
    def given(self):
        return self.tabs[self.page]

    def run(self, steps=20):
        shared = ["choose", "choose", "refused", "remove", "k", "reload", "leave", "tab"]
        shared += ["change_line"]
        self.choose()
        for _ in range(steps):
            step = self.rng.choice([*shared, *self.own_steps])
            self.log += f"{step} "
            getattr(self, step)()
            self.check(wait=self.line.state == "good" and self.rng.random() < 0.6)
        self.line.mend()
        for page in self.tabs:
            self.page = page
            self.check(wait=True)

    def check(self, wait):
        if wait:
            settled(self.page)
        shown = self.page.evaluate(SHOWN)
        assert shown["source"] == (self.given.file or {"name": ""})["name"], self.log
        assert shown["values"].get("fide:k", self.given.k) == self.given.k, self.log
        self.check_values(shown)
        if not shown["waiting"]:
            self.check_figures(shown)

    def at_rest(self):
        """For a step whose controls come with an answer."""
        self.line.mend()
        settled(self.page)

    def choose(self):
        file = self.rng.choice(self.files)
        self.page.set_input_files("#file", file)
        self.stored()
        self.tabs[self.page] = self.after_change(file)

    def stored(self):
        self.page.wait_for_timeout(100)  # the browser is writing the file down

    def refused(self):
        self.page.set_input_files("#file", PDF)
        self.line.mend()
        expect(self.page.locator("#file-error")).to_contain_text("PDF")
        self.stored()
        self.tabs[self.page] = deepcopy(self.given)

    def remove(self):
        if not self.given.file or list(self.tabs.values()).count(self.given) > 1:
            return
        self.page.click("#file-remove")
        if self.rng.random() < 0.5:
            self.page.get_by_role("button", name="Undo").click()
            self.stored()
        else:
            self.tabs[self.page] = self.after_change(None)

    def reload(self):
        self.page.reload()
        self.mounted()

    def leave(self):
        by_menu(self.page, "reference")
        self.page.go_back() if self.rng.random() < 0.5 else by_menu(self.page, self.path)
        self.mounted()

    def mounted(self):
        self.page.wait_for_selector(f"main[data-path={self.path}][data-started]")

    def tab(self):
        if len(self.tabs) == 1:
            other = self.page.context.new_page()
            other.goto(self.path)
            self.tabs[other] = self.given
        self.page = next(each for each in self.tabs if each is not self.page)
        self.page.bring_to_front()
        self.mounted()
        self.stored()

    def change_line(self):
        self.line.mend()
        self.line.state = self.rng.choice(["good", "slow", "dead"])

    def k(self):
        self.given.k = self.rng.choice(["", "10", "32"])
        self.k_box().fill(self.given.k)


class HistoryWalk(Walk):
    path = "history"
    files = (chosen("spring.csv", TABLE), chosen("other.csv", TABLE.replace("1815", "1790")))
    own_steps = ("add", "add", "add", "drop", "drop")

    def after_change(self, file):
        replaced = file and self.given.file
        return Given(file, "" if replaced else self.given.k, games=deepcopy(self.given.games))

    def k_box(self):
        return self.page.get_by_label("K", exact=True)

    def add(self):
        self.page.click("#add-game")
        row = self.page.locator(".typed li").last
        number = row.get_attribute("data-number")
        game = {
            "opponent": str(self.rng.randint(1500, 2100)),
            "result": self.rng.choice(["1", "0.5", "0"]),
            "date": f"2025-0{self.rng.randint(5, 9)}-10",
        }
        self.page.fill(f"#o{number}", game["opponent"])
        self.page.select_option(f"#r{number}", game["result"])
        self.page.fill(f"#date{number}", game["date"])
        self.given.games[number] = game

    def drop(self):
        if not self.given.games:
            return
        number = self.rng.choice(sorted(self.given.games))
        self.page.wait_for_timeout(500)  # or it would be the second half of a double tap
        self.page.click(f"#game-1-{number} .drop")
        if self.rng.random() < 0.4:
            self.page.get_by_role("button", name="Undo").click()
        else:
            del self.given.games[number]

    def check_values(self, shown):
        values = shown["values"]
        rows = {
            n: {"opponent": values[f"o{n}"], "result": values[f"r{n}"], "date": values[f"date{n}"]}
            for n in (name[1:] for name, value in values.items() if name.startswith("o") and value)
        }
        assert rows == self.given.games, self.log

    def check_figures(self, shown):
        games = [self.given.games[number] for number in sorted(self.given.games, key=int)]
        try:
            wanted = str(HISTORY.ask({**self.given.request(), "games": games}).history.new_rating)
        except InputError:  # without a file there is no starting rating
            wanted = None
        assert shown["figure"] == wanted, self.log


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("walk", [HistoryWalk])
def test_nothing_is_lost_and_no_figure_is_stale(open_page, walk, seed):
    walk(open_page(1280 if seed % 2 else 360), seed).run()
