"""A comparison of systems in words, for the terminal and the Club page."""

from collections.abc import Sequence

from elocalc.lists.result import Trial
from elocalc.model.message import Joined, Message, Numeral
from elocalc.model.numbers import fixed
from elocalc.report.document import Bar, BarChart, Cell, Column, Table, figure
from elocalc.systems.registry import SYSTEMS

_PERIODS = {
    "game": Message("by game"),
    "day": Message("by day"),
    "week": Message("by week"),
    "month": Message("by month"),
}


def label(trial: Trial) -> str:
    """Its name, such as `Elo, K 40 → 20`."""
    options = trial.options
    period = _PERIODS.get(options.get("period", ""))
    if not SYSTEMS[trial.system].takes("k"):
        return Joined(", ", [SYSTEMS[trial.system].label, period])
    if not options.keys() & {"k", "new_k", "top_k"}:
        return Joined(", ", [Message("Elo, as it is now"), period])
    steps = options.get("new_k"), options.get("k", "K"), options.get("top_k")
    return Joined(", ", [Message("Elo, K {k}", k=Joined(" → ", steps)), period])


def verdicts(trials: Sequence[Trial]) -> list[str]:
    """What can be said of each. Nothing, where the games are too few to tell."""
    if not any(each.is_worse for each in trials):
        return [""] * len(trials)
    rest = [Message("Worse") if e.is_worse else Message("About as good") for e in trials[1:]]
    return [Message("Best"), *rest]


def table(trials: Sequence[Trial]) -> Table:
    """With the options to type for each."""
    columns = [
        Column(Message("Options"), numeric=False),
        Column(Message("Error")),
        Column("", numeric=False),
    ]
    rows = [
        [Cell(_typed(each)), figure(each.error, 4), Cell(verdict)]
        for each, verdict in zip(trials, verdicts(trials), strict=True)
    ]
    return Table(Message("Which system fits? A smaller error is better"), columns, rows)


def _typed(trial: Trial) -> str:
    options = {"system": trial.system, **trial.options}.items()
    return " ".join(f"--{n.replace('_', '-')}" + f" {v}" * (v is not True) for n, v in options)


def chart(trials: Sequence[Trial]) -> BarChart:
    """The errors differ little, so each bar shows how far one lies behind the best."""
    best, bars = trials[0].error, []
    for each in trials:
        behind = 100 * (each.error / best - 1) if best else 0
        text = Numeral(f"+{fixed(behind, 1)}%")
        bars.append(Bar(label(each), behind, text, "faint" if each.is_worse else ""))
    return BarChart(Message("How much more error than the best"), bars)
