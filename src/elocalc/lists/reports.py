"""From a reading to the reports that the season engine rates, past every guard of a list."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from elocalc.analysis import eligibility
from elocalc.engine.schedule import TournamentReport
from elocalc.lists import dates, notes
from elocalc.lists.faults import Faults
from elocalc.lists.ids import check_ids
from elocalc.lists.late import counted_notes, is_late
from elocalc.lists.plan import RunOptions
from elocalc.lists.reading import StartingList
from elocalc.model import periods
from elocalc.model.change import Note
from elocalc.model.errors import InputError
from elocalc.model.message import Message
from elocalc.model.score import Score
from elocalc.model.tournament import Pairing, Reading, Tournament
from elocalc.systems.fide.editions import SYSTEM_NAMES


class Prepared(NamedTuple):
    reports: list[TournamentReport]  # each player has their person, and each pairing its day
    unfit: list[str]  # for each report, why the system does not rate it; or nothing
    # Pairings after the last period with a result, such as fixtures, by their report's place.
    # They are counted, and must not move the list's date.
    ahead: list[tuple[int, Pairing]]
    dated: bool
    last_day: date | None  # on which a game was played
    notes: list[Note]


def prepare(
    reading: Reading,
    listed: StartingList,
    plan: RunOptions,
    late: Collection[str],
    faults: Faults,
    count: Callable[[Tournament], int] = eligibility.count_games,
) -> Prepared:
    """`late` names the files whose games are rated in the run's last period.

    `count` tells a tournament's games, where one pairing stands for many.
    """
    sound = _without_doubts(reading, faults)
    as_of, system = listed.as_of, plan.system
    if plan.on and as_of and plan.on < as_of and not late:
        raise notes.too_early(plan.on, as_of)
    said = check_ids(reading.tournaments, listed.rows)
    parts = [part for each in sound for part in _by_lateness(each, late)]
    dated = dates.with_dates([each for each, _ in parts], plan.on, as_of, faults)
    said += dated.notes
    lateness = [flag for _, flag in parts]
    tournaments = dates.checked(
        dated.tournaments, lateness, listed, faults, by_last_day=plan.system.lists.by_last_day
    )
    if not any(note.code == notes.FAR_DATES for note in reading.notes):
        said += dates.far_notes(
            [t for t, flag in zip(tournaments, lateness, strict=True) if not flag]
        )
    said += [note for each in reading.tournaments for note in each.notes]
    if not plan.system_chosen:
        _check_standard(tournaments)
    said += eligibility.eligibility_notes(tournaments, system, count=count)
    unfit = eligibility.reasons(tournaments, system)
    fit = [each for each, why in zip(tournaments, unfit, strict=True) if not why]
    if system.by_speed:
        said += notes.pool_notes(fit, system.speed, chosen=plan.system_chosen)
    tournaments = [
        eligibility.unrated(each) if why else each
        for each, why in zip(tournaments, unfit, strict=True)
    ]

    played = {g.on for each in tournaments for g in each.pairings if g.on and dates.is_played(g)}
    last = max(played, default=None)
    if dated.known:
        on_time = (day for day in played if not as_of or day >= as_of)
        said += dates.skipped_notes(as_of, min(on_time, default=None))
    now = max(filter(None, (last, as_of)), default=None)
    end = periods.next_first_day(now, plan.period) if last and now else date.min
    reports, ahead = [], []
    for number, (each, flag) in enumerate(zip(tournaments, lateness, strict=True)):
        ahead += [(number, game) for game in each.pairings if (game.on or end) >= end]
        reports.append(_report(_until(each, end), now if flag else None))
    if now and any(lateness):
        sources = dict.fromkeys(
            g.source for r, f in zip(tournaments, lateness, strict=True) if f for g in r.pairings
        )
        said += notes.late_reports(list(sources), periods.next_first_day(now, plan.period))
        said += counted_notes(tournaments, late, listed)
    return Prepared(reports, unfit, ahead, dated.known, last, said)


def _check_standard(tournaments: Sequence[Tournament]) -> None:
    """A list is FIDE's standard one unless the user says otherwise, and quick games are not."""
    pool = eligibility.likely_pool([each for each in tournaments if not each.site_ratings])
    if pool != "standard":
        raise InputError(
            Message(
                "These games are {pool}, which has a rating list of its own.",
                pool=notes.POOLS[pool],
            ),
            "system",
            advice=Message(
                "Give --system {system}, or --system elo for a club's own list.",
                system=SYSTEM_NAMES[pool],
            ),
            page_advice=Message("Choose the rating system."),
        )


def _without_doubts(reading: Reading, faults: Faults) -> Sequence[Tournament]:
    """A name that fits several players is a bad row. An ID at odds with its name stops the run."""
    doubts = {number: each.doubt for number, each in reading.people.items() if each.doubt}
    if len(reading.faults) > len(doubts):
        raise reading.faults[0]
    kept = []
    for tournament in reading.tournaments if doubts else ():
        games = []
        for game in tournament.pairings:
            sides = (tournament.players[at] for at in (game.white, game.black) if at is not None)
            if doubt := next((doubts[p.person] for p in sides if p.person in doubts), None):
                faults.add(InputError(doubt.message, "file"), tournament, game)
            else:
                games.append(game)
        kept.append(replace(tournament, pairings=tuple(games)))
    return kept or reading.tournaments


def _by_lateness(
    tournament: Tournament, late: Collection[str]
) -> Iterator[tuple[Tournament, bool]]:
    """A list of games may have been joined from a late file and from others."""
    sources = {each.source for each in tournament.pairings}
    theirs = {each for each in sources if is_late(each, late)}
    if not theirs or theirs == sources:
        yield tournament, bool(theirs)
        return
    for flag in (False, True):
        games = [each for each in tournament.pairings if (each.source in theirs) == flag]
        yield _with_own_ratings(dates.with_games(tournament, games)), flag


def _with_own_ratings(tournament: Tournament) -> Tournament:
    """With each player at the first rating that these games give them."""
    given = {
        index: rating
        for each in reversed(tournament.pairings)
        for index, rating in ((each.white, each.white_rating), (each.black, each.black_rating))
        if rating is not None
    }
    players = (replace(each, rating=given.get(at)) for at, each in enumerate(tournament.players))
    return replace(tournament, players=tuple(players))


def _until(tournament: Tournament, end: date) -> Tournament:
    """Without the pairings from `end` on. A finished report keeps its own last day."""
    games: Sequence[Pairing] = [each for each in tournament.pairings if each.on and each.on < end]
    if len(games) == len(tournament.pairings) and not any(g.result is Score.PENDING for g in games):
        return tournament
    return dates.with_games(tournament, games, tournament.start)


def _report(tournament: Tournament, late: date | None) -> TournamentReport:
    if late and not any(each.rating for each in tournament.players):
        # With no ratings of its own, it can only be rated on the list's.
        games = [replace(each, on=late) for each in tournament.pairings]
        return TournamentReport(dates.with_games(tournament, games))
    return TournamentReport(tournament, late)
