"""Which period each of a field's games is rated in, and which games are rated together."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby, pairwise
from typing import NamedTuple

from elocalc.model import periods
from elocalc.model.periods import EVENT, GAME, MONTH
from elocalc.model.tournament import Pairing, Tournament


@dataclass(frozen=True, slots=True)
class TournamentReport:
    """A tournament, and how it is to be taken."""

    tournament: Tournament
    # It is rated in the period of this day, on its own ratings and under its own day's rules.
    late: date | None = None
    # Each player's key among the standings, or None for a stranger. By default `Player.person`.
    people: Sequence[int | None] | None = None
    # It is one tournament, whatever its name and pauses, and even players without a game are rated.
    one_event: bool = False
    # The players who count for their opponents at the rating beside each game, as on a site.
    stated: Collection[int] = ()


class Batch(NamedTuple):
    """Games of one report that are rated as one event."""

    report: int  # its place among the reports
    pairings: Sequence[Pairing]
    start: date | None  # None where nothing dates them
    end: date | None
    idle: Sequence[int] = ()  # players with no pairing in the whole report


def schedule(
    reports: Sequence[TournamentReport],
    period: str,
    *,
    whole_events: bool,
    undated: date | None,
    by_last_day: bool = False,
) -> list[tuple[date, list[Batch]]]:
    """Each period's first day and its batches, in order. Under GAME, each game is a period."""
    today = date.today()

    def rated_on(batch: Batch) -> date:
        return periods.first_day(reports[batch.report].late or batch.end or today, period)

    def batches_of(number: int, report: TournamentReport) -> Iterable[Batch]:
        if by_last_day:
            return _seasons(number, report, undated)
        return _batches(number, report, period, whole_events, undated)

    batches = [
        _with_idle(batch, report) if report.one_event and not place else batch
        for number, report in enumerate(reports)
        for place, batch in enumerate(batches_of(number, report))
    ]
    if period == GAME:
        sources = dict.fromkeys(each.pairings[0].source for each in batches)
        ranks = {source: rank for rank, source in enumerate(sources)}

        def place(batch: Batch) -> tuple[date, str, int, int]:
            (game,), listed = batch.pairings, reports[batch.report].tournament.starting_list
            within = game.round if listed else game.line
            return rated_on(batch), game.time, ranks[game.source], within or 0

        batches.sort(key=place)
    else:
        batches.sort(key=lambda batch: (rated_on(batch), batch.start or today))
    if period in (GAME, EVENT):
        return [(rated_on(batch), [batch]) for batch in batches]
    return [(day, list(group)) for day, group in groupby(batches, rated_on)]


def is_long(tournament: Tournament) -> bool:
    """Whether it lasts too long to be rated as one event."""
    days = _days(tournament)
    return bool(days) and not periods.is_one_event(days[0], days[-1])


def has_rounds(tournament: Tournament) -> bool:
    """Whether its rounds count from 1 and never start again, as a club's weekly blitz does."""
    days: dict[tuple[int | None, int | None], date | None] = {}
    for each in tournament.pairings:
        sides = (at for at in (each.white, each.black) if at is not None)
        if not each.round or any(
            days.setdefault((at, each.round), each.on) != each.on for at in sides
        ):
            return False
    return {1, 2} <= {number for _, number in days}


def game_days(tournament: Tournament) -> list[date] | None:
    """Each pairing's day, or its round's. None if the file leaves a played game undated."""
    rounds = {each.round: each.on for each in reversed(tournament.pairings) if each.on}
    last = max(rounds.values(), default=None)
    rounds.pop(None, None)
    days = []
    for each in tournament.pairings:
        day = each.on or rounds.get(each.round) or (last if each.result.points is None else None)
        if day is None:
            return None
        days.append(day)
    return days


def _with_idle(batch: Batch, report: TournamentReport) -> Batch:
    paired = {index for each in report.tournament.pairings for index in (each.white, each.black)}
    return batch._replace(idle=sorted(set(range(len(report.tournament.players))) - paired))


def last_day(tournament: Tournament) -> date | None:
    return max(_days(tournament), default=None)


def _days(tournament: Tournament) -> list[date]:
    days = {tournament.start, tournament.end, *(each.on for each in tournament.pairings)}
    return sorted(filter(None, days))


def _batches(
    number: int, report: TournamentReport, period: str, whole_events: bool, undated: date | None
) -> Iterator[Batch]:
    tournament, known = report.tournament, _days(report.tournament)
    pairings, days = tournament.pairings, game_days(tournament)
    first, last = (known[0], known[-1]) if known else (undated, undated)
    one_event = report.one_event or tournament.starting_list
    by_event = whole_events or period == EVENT
    whole = days is None or not is_long(tournament) or (period == EVENT and report.one_event)
    if by_event and one_event and whole:
        if pairings or report.one_event:
            yield Batch(number, pairings, tournament.start or first, last)
        return

    dated: Sequence[date | None] = days or [each.on or undated or first for each in pairings]
    if period == GAME:
        yield from (
            Batch(number, (game,), on, on) for game, on in zip(pairings, dated, strict=True)
        )
        return
    played = sorted(set(filter(None, dated)))
    unit = MONTH if by_event else period
    keys: dict[date | None, object] = {day: periods.first_day(day, unit) for day in played}
    if by_event and whole and tournament.name.strip("?"):
        keys = {} if has_rounds(tournament) else keys | _runs(played, keys)
    elif period == EVENT and whole:
        keys = {}
    yield from _grouped(number, pairings, dated, keys)


def _grouped(
    number: int,
    pairings: Sequence[Pairing],
    dated: Sequence[date | None],
    keys: Mapping[date | None, object],
) -> Iterator[Batch]:
    """A batch for the games of each key, which their day has."""
    groups: dict[object, list[int]] = defaultdict(list)
    for place, day in enumerate(dated):
        groups[keys.get(day)].append(place)
    for places in groups.values():
        theirs = [day for place in places if (day := dated[place])]
        games = [pairings[place] for place in places]
        yield Batch(number, games, min(theirs, default=None), max(theirs, default=None))


def _seasons(number: int, report: TournamentReport, undated: date | None) -> Iterator[Batch]:
    """A tournament as one event however long. A list of games may hold several years of it.

    Games with neither an event's name nor rounds go month by month.
    """
    tournament, days = report.tournament, game_days(report.tournament) or []
    keys: dict[date | None, object] = {}
    if not (report.one_event or tournament.starting_list):
        if tournament.name.strip("?") or has_rounds(tournament):
            keys.update(periods.season_starts(days).items())
        else:
            keys = {day: periods.month_of(day) for day in days}
            keys |= _runs(sorted(set(days)), keys)
    if len(set(keys.values())) > 1:
        yield from _grouped(number, tournament.pairings, days, keys)
    elif tournament.pairings or report.one_event:
        known: Sequence[date | None] = _days(tournament) or [undated]
        yield Batch(number, tournament.pairings, known[0], known[-1])


def _runs(days: Sequence[date], months: dict[date | None, object]) -> dict[date | None, object]:
    """A key of their own for the days that run over the end of a month with no long pause."""
    runs = [list(days[:1])]
    for earlier, later in pairwise(days):
        if (later - earlier).days > periods.LONGEST_PAUSE:
            runs.append([])
        runs[-1].append(later)
    spanning = (run for run in runs if run and months[run[0]] != months[run[-1]])
    return {day: (run[0],) for run in spanning for day in run}
