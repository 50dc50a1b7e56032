"""Seeded random walks through the calculator, beside a plain model of what was given.

After every step each tab's form must show the model, and its figure must be the engine's for the
model or be marked as waiting. `ELOCALC_WALKS=40` takes more walks.
"""

import os
import random
import time
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import count

import pytest
from playwright.sync_api import Page, expect

from elocalc.model.errors import InputError
from elocalc.report.commands import initial, norm, performance, period, plan
from tests.browser.checks import accept, answered, give, paste, turn_to, unfold, use_menu

STEPS = 30  # beyond one of each kind, in every walk but the first
VIEWS = {
    "Rating change": period.REPORT,
    "Performance": performance.REPORT,
    "Norm": norm.REPORT,
    "Plan": plan.REPORT,
    "First rating": initial.REPORT,
}
RATED = ("Rating change", "Plan")  # the views that show the rating and K
SYSTEMS = ("fide", "fide-rapid", "elo", "ecf")
READ_PAGE = """() => {
  const value = (parent, selector) => parent.querySelector(selector)?.value ?? null;
  const all = (parent, selector) => [...parent.querySelectorAll(selector)];
  return {
    view: document.querySelector(".views [aria-current]").textContent,
    system: value(document, "#system"),
    fields: ["rating", "k", "born"].map((id) => value(document, `#${id}`)),
    events: all(document, ".event").map((event) => all(event, ".row").map((row) =>
      ["input", "[type=radio]:checked", "[id*=federation]"].map((each) => value(row, each)))),
    waiting: "waiting" in document.querySelector("main").dataset,
    figures: all(document, "#headline .value").map((each) => each.textContent),
  };
}"""


@dataclass
class Row:
    opponent: str = ""
    result: str = "?"
    federation: str = ""

    @property
    def counts(self):
        return self.opponent or self.result != "?"


@dataclass
class Model:
    system: str = "fide"
    own: dict = field(default_factory=lambda: defaultdict(dict))  # by system
    born: str = ""
    events: list = field(default_factory=lambda: [[Row()]])

    def form(self, view):
        own, unfit = self.own[self.system], view == "Norm" and self.system != "fide"
        born = self.born if self.system != "elo" else None
        fields = [own.get("rating", ""), own.get("k", ""), born]
        return {
            "view": view,
            "system": self.system,
            "fields": fields if view in RATED else [None] * 3,
            "events": [
                [
                    [
                        row.opponent,
                        row.result,
                        row.federation if view == "Norm" and not unfit else None,
                    ]
                    for row in rows
                ]
                for rows in self.events
            ],
        }

    def figures(self, view):
        """The engine's, or none where it has no answer."""
        games = (
            [{n: v for n, v in vars(row).items() if v} for row in rows if row.counts]
            for rows in self.events
        )
        events = [{"games": each} for each in games if each]
        system = "fide" if view == "Performance" else self.system
        fields = {"system": system, "born": self.born, **self.own[self.system]}
        request = {name: value for name, value in fields.items() if value}
        request["events"] = events[-1:] if view == "Norm" else events
        report = VIEWS[view]
        if system not in report.command.taken:
            return []
        try:
            found = report.command.ask(report.command.taken[system].trim(request))
        except InputError:
            return []
        return [stat.value for stat in report.document(found).headline]


@dataclass
class Tab:
    page: Page
    trail: list = field(default_factory=lambda: ["Rating change"])  # what Back passes through
    undos: list = field(default_factory=list)

    @property
    def view(self):
        return self.trail[-1]


class Walk:
    """A step that cannot be taken now does nothing."""

    def __init__(self, page, line, seed):
        self.random, self.model, self.line = random.Random(seed), Model(), line
        self.tabs, self.pasted, self.removed_at = [], count(2500, 40), 0.0
        self.seen = set()  # the figures that were compared
        self._open(page)

    @property
    def page(self):
        return self.tab.page

    def _open(self, page):
        page.goto("./")
        self.tab = Tab(page)
        self.tabs.append(self.tab)
        answered(page)

    def _edited(self):
        for other in self.tabs:
            if other is not self.tab:
                other.undos.clear()

    def _any_row(self):
        event = self.random.randrange(len(self.model.events))
        place = self.random.randrange(len(self.model.events[event]))
        drawn = self.page.locator(".event").nth(event).locator(".row").nth(place)
        return self.model.events[event], place, drawn

    def _rating(self):
        return str(self.random.randrange(1450, 2450))

    def type_opponent(self):
        rows, place, drawn = self._any_row()
        rows[place].opponent = self._rating()
        drawn.locator("input").first.fill(rows[place].opponent)
        self._edited()

    def choose_result(self):
        rows, place, drawn = self._any_row()
        if not rows[place].opponent and self.random.random() < 0.8:  # it would stop every answer
            rows[place].opponent = self._rating()
            drawn.locator("input").first.fill(rows[place].opponent)
        rows[place].result = self.random.choice(
            [each for each in ("1", "0.5", "0", "?") if each != rows[place].result]
        )
        drawn.locator(f"[type=radio][value='{rows[place].result}']").check()
        self._edited()

    def type_federation(self):
        rows, place, drawn = self._any_row()
        if self.tab.view == "Norm" and self.model.system == "fide" and rows[place].opponent:
            rows[place].federation = self.random.choice(["NOR", "GER", "IND"])
            drawn.get_by_label("Federation").fill(rows[place].federation)
            self._edited()

    def type_rating(self):
        if self.tab.view in RATED:
            self.model.own[self.model.system]["rating"] = rating = self._rating()
            self.page.locator("#rating").fill(rating)
            self._edited()

    def type_k(self):
        if self.tab.view in RATED and self.model.system != "ecf" and not self.model.born:
            self.model.own[self.model.system]["k"] = k = self.random.choice(["10", "20", "40"])
            self.page.locator("#k").fill(k)
            self._edited()

    def type_birth_year(self):
        given_k = any("k" in own for own in self.model.own.values())
        if self.tab.view in RATED and self.model.system != "elo" and not given_k:
            self.model.born = str(self.random.randrange(1990, 2020))
            unfold(self.page, "Which K is mine?")
            self.page.locator("#born").fill(self.model.born)
            self._edited()

    def add_game(self):
        event = self.random.randrange(len(self.model.events))
        self.page.locator(f"#add-row-{event + 1}").click()
        self.model.events[event].append(row := Row(self.random.choice(["", *[self._rating()] * 3])))
        self.page.keyboard.type(row.opponent)
        self._edited()

    def add_event(self):
        if len(self.model.events) < 3:
            self.page.locator("#add-event").click()
            self.model.events.append([Row()])
            self._edited()

    def remove_game(self):
        rows, place, drawn = self._any_row()
        if len(rows) == 1:
            return
        if time.monotonic() - self.removed_at > 1:
            drawn.locator(".remove").dblclick()
        else:
            drawn.locator(".remove").press("Enter")
        self.removed_at, gone = time.monotonic(), rows.pop(place)
        self.tab.undos.append(lambda: rows.insert(place, gone))
        self._edited()

    def remove_event(self):
        if len(events := self.model.events) > 1:
            gone = events.pop(place := self.random.randrange(len(events)))
            self.page.get_by_role("button", name=f"Remove event {place + 1}", exact=True).press(
                "Enter"
            )
            self.tab.undos.append(lambda: events.insert(place, gone))
            self._edited()

    def undo(self):
        if not self.page.get_by_role("button", name="Undo").count():  # it leaves after a while
            self.tab.undos.clear()
        if self.tab.undos:
            self.page.get_by_role("button", name="Undo").click()
            self.tab.undos.pop()()
            self._edited()

    def change_view(self):
        self.tab.trail.append(self.random.choice([v for v in VIEWS if v != self.tab.view]))
        turn_to(self.page, self.tab.view)

    def change_system(self):
        self.model.system = self.random.choice([s for s in SYSTEMS if s != self.model.system])
        self.page.locator("#system").select_option(self.model.system)
        self._edited()
        if "rating" not in self.model.own[self.model.system]:
            self.check()
            self.type_rating()

    def read_file(self):
        if len(self.model.events) > 3:
            return
        rows = [Row(str(next(self.pasted)), self.random.choice("10")) for _ in range(2)]
        table = "Opponent,Result\n" + "".join(f"{row.opponent},{row.result}\n" for row in rows)
        if self.random.random() < 0.5:
            paste(self.page, table)
        else:
            give(self.page, f"{rows[0].opponent}.csv", table.encode())
            accept(self.page)
        expect(self.page.locator(".row > input").last).to_have_value(rows[-1].opponent)
        self.model.events[:] = [*(e for e in self.model.events if any(r.counts for r in e)), rows]
        for tab in self.tabs:
            tab.undos.clear()

    def go_back(self):
        if self.tab.trail[-2:-1] and self.tab.trail[-2] in VIEWS:
            self.tab.trail.pop()
            self.page.go_back()

    def reload(self):
        self.page.reload()
        self.page.wait_for_selector("main[style]")
        self.tab.undos.clear()

    def look_at_the_reference(self):
        use_menu(self.page, "Reference")
        self.page.wait_for_selector("#pd")
        if self.random.random() < 0.5:
            self.page.go_back()
        else:
            use_menu(self.page, "Calculator")
            self.tab.trail += ["Reference", "Rating change"]
        self.page.wait_for_selector("main[style]")
        self.tab.undos.clear()

    def change_tab(self):
        if len(self.tabs) == 1 and self.line.state == "sound":
            self._open(self.page.context.new_page())
        else:
            self.tab = next((tab for tab in self.tabs if tab is not self.tab), self.tab)
            self.page.bring_to_front()

    def change_line(self):
        sound = self.line.state == "sound"
        self.line.set(self.random.choice(["slow", "dead"]) if sound else "sound")
        for tab in self.tabs:
            tab.page.evaluate("dispatchEvent(new Event('online'))")

    def check(self):
        for tab in self.tabs:
            self._check(tab)

    def _check(self, tab):
        """At every moment until the page has caught up, a figure is right or marked as waiting."""
        form, figures = self.model.form(tab.view), self.model.figures(tab.view)
        deadline = time.monotonic() + 20
        while True:
            shown = tab.page.evaluate(READ_PAGE)
            waiting, on_show = shown.pop("waiting"), shown.pop("figures")
            if shown == form and not waiting:
                assert on_show == figures
                self.seen.add(tuple(figures))
            if shown == form and not (waiting and self.line.state == "sound"):
                return
            assert time.monotonic() < deadline, (shown, form, waiting)
            tab.page.wait_for_timeout(25)


WEIGHTS = {
    Walk.type_opponent: 4,
    Walk.choose_result: 5,
    Walk.type_federation: 3,
    Walk.type_rating: 7,
    Walk.type_k: 2,
    Walk.type_birth_year: 2,
    Walk.add_game: 4,
    Walk.add_event: 1,
    Walk.remove_game: 3,
    Walk.remove_event: 1,
    Walk.undo: 4,
    Walk.change_view: 3,
    Walk.change_system: 2,
    Walk.read_file: 1,
    Walk.go_back: 3,
    Walk.reload: 1,
    Walk.look_at_the_reference: 1,
    Walk.change_tab: 2,
    Walk.change_line: 2,
}


SEEDS = range(1, int(os.environ.get("ELOCALC_WALKS", 4)))


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.long) for n in SEEDS)])
def test_a_walk_loses_nothing_and_shows_no_wrong_figure(open_page, line, seed):
    page = open_page((360, 1280)[seed % 2])
    walk = Walk(page, line(page), seed)
    steps = [*WEIGHTS, *walk.random.choices([*WEIGHTS], WEIGHTS.values(), k=seed and STEPS)]
    walk.random.shuffle(steps)
    for step in (Walk.type_rating, Walk.type_opponent, *steps):
        print(step.__name__)  # the trail, should it fail
        step(walk)
        walk.check()
    walk.line.set("sound")
    walk.check()
    assert any(walk.seen), "this walk never had an answer"
