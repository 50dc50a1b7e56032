"""Comparing systems on a club's games, beside rating them once under each."""

from datetime import date

from benchmarks.measure import Finding, best_times
from elocalc.readers.source import Source
from elocalc.service.rate_list import rate_list
from tests.club.invented import csv_of, evenings, names


def run(weeks=100):
    rows = evenings(names(100), weeks, 30, first=date(2023, 9, 7))
    games = {"games": [Source.from_bytes("club.csv", csv_of(rows))], "engine": "exact"}

    def compare():
        return rate_list(games | {"system": "elo", "compare": True}).comparison

    trials = compare()

    def rate_each():
        for each in trials:
            rate_list(games | {"system": each.system, **each.options})

    compared, rated = best_times(compare, rate_each, repeat=3)
    detail = f"{len(trials)} systems on {len(rows):,} games, {compared:.1f} s"
    yield Finding(
        "comparing systems, of rating once for each", compared / rated, "×", 1, detail=detail
    )
