"""The five questions that the games in hand can be asked."""

import importlib
from typing import Any, NamedTuple

from elocalc.report.commands import Report


class View(NamedTuple):
    command: str
    path: str
    label: str
    title: str
    lead: str
    prompt: str  # the headline before anything is typed

    @property
    def report(self) -> Report[Any]:
        """Imported when first asked for, which keeps a browser's start short."""
        module = importlib.import_module(f"elocalc.report.commands.{self.command}")
        report: Report[Any] = module.REPORT
        return report


CHANGE = View(
    "period",
    "",
    "Rating change",
    "Chess rating calculator",
    "The figure that the federation will publish, with the working.",
    "Type your rating, an opponent and a result.",
)
PERFORMANCE = View(
    "performance",
    "performance",
    "Performance",
    "Tournament performance",
    "The rating that your results amount to, in three ways.",
    "Type your games, or an average and a score.",
)
NORM = View(
    "norm",
    "norm",
    "Norm",
    "Title norms",
    "Whether an event makes a norm, or what it still needs.",
    "List one event's rounds in order, and leave games to come at “?”.",
)
PLAN = View(
    "plan",
    "plan",
    "Plan",
    "What score do I need?",
    "What it takes to reach a rating, and the chance of that.",
    "List the games so far, and leave those to come at “?”.",
)
FIRST_RATING = View(
    "initial",
    "initial",
    "First rating",
    "First FIDE rating",
    "An unrated player's first rating, or what is still missing.",
    "List every event that you have played while unrated.",
)
VIEWS = {view.command: view for view in (CHANGE, PERFORMANCE, NORM, PLAN, FIRST_RATING)}
