"""Seeded random walks over the Event page, beside a model of what it was given.

After each step the page shows the model's values, and either the library's figures or none at all.
"""

import random
from dataclasses import dataclass, field

import pytest
from playwright.sync_api import expect

from elocalc.readers.source import Source
from elocalc.service.event import EVENT
from tests.browser.held import (
    CUP,
    HARBOUR,
    PDF,
    Line,
    by_menu,
    correct,
    downloaded,
    give,
    settled,
    unfold,
    visit,
)

CORRECTIONS = [
    ("K", "k", "40"),
    ("K", "k", ""),
    ("Rating", "rating", "2050"),
    ("Birth year", "born", "2013"),
]
# One snapshot, so that the figures and the mark of waiting are of the same moment.
SHOWN = """() => ({
  waiting: "waiting" in document.querySelector("main").dataset,
  values: Object.fromEntries([...document.forms.form].map((each) => [each.name, each.value])),
  players: Object.fromEntries([...document.querySelectorAll("#field tbody")].map((body) => [
    body.querySelector(".link").textContent,
    [...body.rows[0].querySelectorAll("[data-value]")].map((cell) => Number(cell.dataset.value)),
  ])),
})"""


@dataclass
class HeldEvent:
    name: str
    file: dict
    k: str = ""
    corrections: dict = field(default_factory=dict)  # by player, then by input

    def players(self):
        files = [Source.from_bytes(self.file["name"], self.file["buffer"])]
        rows = [{"player": name, **typed} for name, typed in self.corrections.items()]
        return EVENT.ask({"file": files, "k": self.k or None, "corrections": rows}).report.players


class EventWalk:
    STEPS = (
        "again switch refused remove k reload leave tab change_line correct correct player download"
    )

    def __init__(self, page, seed):
        self.rng, self.line = random.Random(seed), Line(page.context)
        self.events = [HeldEvent("Winter Cup", CUP), HeldEvent("Harbour Open 2026", HARBOUR)]
        self.tabs, self.page, self.log = {page: self.events[1]}, page, ""
        visit(page, "event")
        give(page, CUP)
        give(page, HARBOUR, button="Add as a new event")

    @property
    def event(self):
        return self.tabs[self.page]

    def run(self, steps=20):
        for _ in range(steps):
            step = self.rng.choice(self.STEPS.split())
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
        assert shown["values"].get("fide:k", self.event.k) == self.event.k, self.log
        typed = {value for row in self.event.corrections.values() for value in row.values()}
        boxes = {value for name, value in shown["values"].items() if name.startswith("fix:")}
        assert boxes <= {"", *typed}, self.log
        if shown["waiting"]:
            return
        players = self.event.players()
        assert shown["players"].keys() == {each.name for each in players}, self.log
        for each in players:
            wanted = (each.rating, each.k, each.raw_change, each.new_rating)
            figures = {float(figure) for figure in wanted if figure is not None}
            assert figures <= set(shown["players"][each.name]), self.log

    def at_rest(self):
        """For a step whose controls come with an answer."""
        self.line.mend()
        settled(self.page)

    def again(self):
        self.at_rest()
        self.tabs[self.page] = event = self.rng.choice(self.events)
        give(self.page, event.file, button=f"Update {event.name}")

    def switch(self):
        self.at_rest()
        place = self.rng.randrange(2)
        self.page.select_option("#event", index=place)
        self.tabs[self.page] = self.events[place]

    def refused(self):
        self.at_rest()
        self.page.set_input_files("#file", PDF)
        expect(self.page.locator("#file-intake")).to_contain_text("This is a PDF")

    def remove(self):
        if len(self.tabs) == 1:
            self.at_rest()
            self.page.click("#file-remove")
            expect(self.page.locator("#notice")).to_contain_text("is removed")
            self.page.get_by_role("button", name="Undo").click()
            self.switch()

    def reload(self):
        self.page.reload()
        self.mounted()

    def leave(self):
        by_menu(self.page, "reference")
        self.page.go_back()
        self.mounted()

    def mounted(self):
        self.page.wait_for_selector("main[data-path=event][data-started]")

    def tab(self):
        self.page.wait_for_timeout(300)  # the browser is telling the other tab
        if len(self.tabs) == 1:
            self.page = self.page.context.new_page()
            self.page.goto("event")
            self.switch()
        else:
            self.page = next(each for each in self.tabs if each is not self.page)
            self.page.bring_to_front()

    def change_line(self):
        self.line.mend()
        self.line.state = self.rng.choice(["good", "slow", "dead"])

    def k(self):
        self.event.k = self.rng.choice(["", "10", "32"])
        unfold(self.page, "System, date and K")
        self.page.get_by_label("K for every player").fill(self.event.k)

    def correct(self):
        if not self.page.locator("#field").count():
            self.at_rest()
        name = self.rng.choice(self.event.players()).name
        label, key, value = self.rng.choice(CORRECTIONS)
        correct(self.page, name, label, value)
        self.event.corrections.setdefault(name, {})[key] = value

    def player(self):
        self.at_rest()
        player = self.rng.choice([each for each in self.event.players() if each.rating])
        self.page.locator("#field").get_by_role("button", name=player.name, exact=True).click()
        expect(self.page.locator("#headline")).to_contain_text(f"{player.raw_change:+.2f}")
        self.page.go_back()
        expect(self.page.locator("#field")).to_be_visible()

    def download(self):
        self.at_rest()
        got = [(row["name"], row["new_rating"]) for row in downloaded(self.page)[1]]
        assert got == [(p.name, str(p.new_rating or "")) for p in self.event.players()], self.log


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.long) for n in (1, 2, 3))])
def test_nothing_is_lost_and_no_figure_is_stale(open_page, seed):
    EventWalk(open_page(1280 if seed % 2 else 360), seed).run()
