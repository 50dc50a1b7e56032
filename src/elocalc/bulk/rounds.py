"""Slots have no rounds, but an event whose rounds count on is one event across any pause."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from elocalc.bulk.seats import Seats
from elocalc.engine.schedule import TournamentReport, has_rounds, is_long, schedule
from elocalc.model.periods import MONTH
from elocalc.model.score import Score
from elocalc.model.tournament import Pairing, Tournament
from elocalc.readers.games import round_number


def with_rounds(reports: Sequence[TournamentReport], seats: Seats) -> Sequence[TournamentReport]:
    """A round for each day of the events that would be split, although their games have rounds."""
    slots, games = seats.slots, seats.slots.games
    if not any(map(round_number, games.occasion["round"].values)):
        return reports
    months = schedule(reports, MONTH, whole_events=True, undated=None)
    parts = Counter(batch.report for _, batches in months for batch in batches)
    split = np.full(len(slots.counts), -1, np.int32)
    for number, each in enumerate(report.tournament for report in reports):
        if parts[number] > 1 and each.name and not is_long(each):
            split[slots.of(each.pairings)] = number
    real: dict[int, list[Pairing]] = {}
    for row in np.flatnonzero((split >= 0)[slots.codes]).tolist():
        # A stranger is another player in each game.
        white, black = (int(side[row]) if side[row] >= 0 else -1 - row for side in seats.sides)
        number, day = (games.occasion[name].value(row) for name in ("round", "on"))
        game = Pairing(white, black, Score.DRAW, round_number(number), day)
        real.setdefault(int(split[slots.codes[row]]), []).append(game)
    whole = {at for at, own in real.items() if has_rounds(Tournament("", (), tuple(own)))}
    return [_numbered(each) if at in whole else each for at, each in enumerate(reports)]


def _numbered(report: TournamentReport) -> TournamentReport:
    games = report.tournament.pairings
    days = list(dict.fromkeys(each.on for each in games))
    numbered = tuple(replace(each, round=days.index(each.on) + 1) for each in games)
    return replace(report, tournament=replace(report.tournament, pairings=numbered))
