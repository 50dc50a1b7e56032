"""The five questions that the games in hand can be asked."""

import importlib
from typing import Any, NamedTuple

from elocalc.model.message import Message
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
    Message("Rating change"),
    Message("Chess rating calculator"),
    Message("See how many points you gain or lose, and how it is calculated."),
    Message("Type your rating and your opponent's rating. Then tap the result."),
)
PERFORMANCE = View(
    "performance",
    "performance",
    Message("Performance"),
    Message("Tournament performance"),
    Message("See how strongly you played, as a rating."),
    Message("Type your games, or your opponents' average rating and your score."),
)
NORM = View(
    "norm",
    "norm",
    Message("Norm"),
    Message("Title norms"),
    Message("See if you made a norm, or what you still need."),
    Message("Type the games of one tournament in order. Choose “?” for a game still to play."),
)
PLAN = View(
    "plan",
    "plan",
    Message("Plan"),
    Message("What score do I need?"),
    Message("See what you need to reach a rating, and how likely that is."),
    Message("Type your games. Choose “?” for a game still to play."),
)
FIRST_RATING = View(
    "initial",
    "initial",
    Message("First rating"),
    Message("Your first rating"),
    Message("See your first rating, or what you still need to get one."),
    Message("Type all the games that you have played without a rating."),
)
VIEWS = {view.command: view for view in (CHANGE, PERFORMANCE, NORM, PLAN, FIRST_RATING)}
