"""An event put to the season engine: as one period, or month by month where FIDE would."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from elocalc.analysis.event.entries import EnteredPlayer
from elocalc.engine.career import PlayerPeriod
from elocalc.engine.field import PlayerField
from elocalc.engine.schedule import TournamentReport, game_days, is_long
from elocalc.model.inputs import DATE
from elocalc.model.numbers import Number
from elocalc.model.periods import EVENT, MONTH, month_of
from elocalc.model.standing import KHolds, Standing
from elocalc.model.tournament import Tournament
from elocalc.systems.system import System


@dataclass(frozen=True, slots=True)
class RatedEvent:
    periods: list[list[PlayerPeriod]]  # everyone's, in the order of the players
    reasons: Counter[str]  # the games between two players; "" counts those that are rated
    months: int
    ratings_listed: bool  # the file gives each month's ratings


def rate_entries(
    tournament: Tournament, system: System, entries: Sequence[EnteredPlayer], on: date | None
) -> RatedEvent:
    """`on` picks the rules. Where it is not the event's own first day, it does so every month."""
    by_month = system.lists.periods[0] == MONTH and is_long(tournament)
    monthly = system.lists.whole_events or (by_month and game_days(tournament) is not None)
    from_file = {index for index, each in enumerate(entries) if each.rating_source == "file"}
    listed = _listed_ratings(tournament) if monthly and is_long(tournament) else {}
    field = PlayerField(
        system,
        {index: _standing(each) for index, each in enumerate(entries)},
        {} if on == tournament.start and not system.lists.by_last_day else {DATE.keyword: on},
        period=MONTH if monthly else EVENT,
        published={index: listed[index] for index in from_file & listed.keys()},
        from_files=False,
    )
    # A site rates after every game. Elsewhere the rating at the start holds throughout.
    stated = from_file if tournament.site_ratings else ()
    report = TournamentReport(tournament, people=range(len(entries)), one_event=True, stated=stated)
    periods: list[list[PlayerPeriod]] = [[] for _ in entries]
    reasons, months = Counter[str](), 0
    for period in field.rate([report], on):
        months += 1
        reasons.update(game.reason for game in period.games if game.pairing.black is not None)
        for index, own in period.players.items():
            periods[index].append(own)
    return RatedEvent(periods, reasons, months, bool(listed))


def _standing(entry: EnteredPlayer) -> Standing:
    holds = KHolds.ALWAYS if entry.k_source == "option" else KHolds.UNTIL_PLAYED
    fixed = holds if "k" in entry.keywords else KHolds.ON_ITS_LIST
    return Standing.of(entry.rating, {**entry.facts, **entry.keywords}, k_holds=fixed)


def _listed_ratings(tournament: Tournament) -> dict[int, list[Standing]]:
    """Each player's rating in each month, unless nobody's moves: that only repeats the start."""
    ratings: dict[int, dict[date, Number]] = defaultdict(dict)
    for day, each in zip(game_days(tournament) or (), tournament.pairings, strict=False):
        for index, rating in ((each.white, each.white_rating), (each.black, each.black_rating)):
            if index is not None and rating is not None:
                ratings[index].setdefault(month_of(day), rating)
    if all(len(set(theirs.values())) == 1 for theirs in ratings.values()):
        return {}
    return {
        index: [Standing(rating, month) for month, rating in theirs.items()]
        for index, theirs in ratings.items()
    }
