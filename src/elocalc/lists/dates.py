"""The day of every game in a run, and the guards against days that cannot be right."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date, timedelta
from typing import Any, NamedTuple

from elocalc.engine.schedule import TournamentReport, has_rounds, is_long, schedule
from elocalc.lists import notes
from elocalc.lists.faults import Faults
from elocalc.lists.reading import StartingList
from elocalc.lists.standings import begun_mark, begun_marks, last_played
from elocalc.model.change import Note
from elocalc.model.errors import InputError, on_line
from elocalc.model.message import Joined, Message, Month
from elocalc.model.periods import EVENT, MONTH, month_of, next_first_day
from elocalc.model.tournament import Pairing, Tournament
from elocalc.readers.dates import far_days

_IMPOSSIBLE = timedelta(5 * 365)  # after every other day, today included


class Dated(NamedTuple):
    tournaments: list[Tournament]  # each pairing has its day
    known: bool  # False where the one day of them all is assumed
    notes: list[Note]


def with_dates(
    tournaments: Sequence[Tournament], on: date | None, as_of: date | None, faults: Faults
) -> Dated:
    """`on` replaces the dates of tournament reports, and serves for other games that have none."""
    own = [list(_own_days(each, on)) for each in tournaments]
    days = {day for each in own for day in each}
    latest = max(filter(None, days), default=None)
    year = max(filter(None, (each.rough_day for each in tournaments)), default=None)
    assumed = on or latest or as_of or year or date.today()
    dated = []
    for tournament, theirs in zip(tournaments, own, strict=True):
        games = []
        for game, day in zip(tournament.pairings, theirs, strict=True):
            if day or on or not latest or not is_played(game):
                games.append(game if day and day == game.on else replace(game, on=day or assumed))
            else:
                faults.add(notes.no_date(), tournament, game)
        whole = tournament.starting_list and not on and len(games) == len(theirs)
        dated.append(with_games(tournament, games, *[tournament.start, tournament.end] * whole))
    said = [notes.date_unused(on)] if on and None not in days else []
    said += [notes.date_assumed(assumed)] if days and not (on or latest) else []
    return Dated(dated, bool(on or latest), said)


def _own_days(tournament: Tournament, on: date | None) -> Iterator[date | None]:
    """A game without a day of its own takes its round's, or its tournament's first or last."""
    if on and tournament.starting_list:
        yield from [None] * len(tournament.pairings)
        return
    rounds = {each.round: each.on for each in tournament.pairings if each.round and each.on}
    long = is_long(tournament)
    last_round = max((each.round or 0 for each in tournament.pairings), default=0)
    told = tournament.starting_list or not tournament.end or (tournament.name and not long)
    for each in tournament.pairings:
        is_last = each.round == last_round > 1 and not long
        estimate = (is_last and tournament.end) or tournament.start or tournament.end
        yield each.on or (
            None if on else rounds.get(each.round or 0) or (told and estimate) or None
        )


def with_games(tournament: Tournament, games: Sequence[Pairing], *more: date | None) -> Tournament:
    """With these dated games, from the first of their days and of `more` to the last."""
    days = {each.on for each in games if each.on} | {day for day in more if day}
    first, last = min(days, default=None), max(days, default=None)
    return replace(tournament, pairings=tuple(games), start=first, end=last)


def is_played(game: Pairing) -> bool:
    return game.black is not None and game.result.points is not None


def checked(
    tournaments: Sequence[Tournament],
    late: Sequence[bool],
    listed: StartingList,
    faults: Faults,
    *,
    by_last_day: bool = False,
) -> list[Tournament]:
    """Without the games that lie years ahead, or that the list may already count."""
    as_of = listed.as_of
    days = {game.on for each in tournaments for game in each.pairings if game.on}
    early = sorted(day for day in days if as_of and day < as_of)
    last = max(last_played(listed).values(), default=None) if early else None
    uncounted = last and early[-1] > last
    ahead = {day: notes.too_late(day) for day in years_ahead(days, as_of)}
    kept = []
    for tournament, is_late in zip(tournaments, late, strict=True):
        since = date.min if is_late or not as_of else as_of
        if by_last_day and _was_waiting(tournament, since, listed):
            since = date.min
        games, growing = [], None
        for game in tournament.pairings:
            if game.on and game.on in ahead:
                faults.add(InputError(ahead[game.on], "date"), tournament, game)
            elif game.on and game.on < since and last and uncounted:
                faults.add(_closed(early[-1], last, since), tournament, game)
            elif game.on and game.on < since:
                growing = _growing(tournament, since) if growing is None else growing
                error = notes.too_early(game.on, since, growing=game.source in growing)
                faults.add(error, tournament, game)
            else:
                games.append(game)
        whole = len(games) == len(tournament.pairings)
        kept.append(tournament if whole else with_games(tournament, games))
    return kept


def _was_waiting(tournament: Tournament, as_of: date, listed: StartingList) -> bool:
    """Whether it is one event that ends after the list, which shows no sign of its early games."""
    report = TournamentReport(tournament)
    events = schedule([report], EVENT, whole_events=False, by_last_day=True, undated=None)
    if any(day < as_of for day, _ in events):
        return False
    last: Mapping[Any, date] = last_played(listed)  # by person

    def is_shown(day: date, place: int) -> bool:
        person = tournament.players[place].person
        return last.get(person) == day or begun_mark(day) in begun_marks(listed, person)

    return not any(
        is_shown(game.on, game.white) and is_shown(game.on, game.black)
        for game in tournament.pairings
        if game.on and game.on < as_of and game.black is not None
    )


def _closed(day: date, last: date, as_of: date) -> InputError:
    """For games between a list's last one and its date, which must not be left out."""
    cause = Message(
        "The month of {month} is closed in this list, which is dated {as_of}. "
        "Its last game was on {last}, so it has not counted the later ones.",
        month=Month(day),
        as_of=as_of,
        last=last,
    )
    advice = Message(
        "Run again from the previous list, with both that month's earlier games and these. "
        "If they are a separate event that was reported late, give its file with --late."
    )
    return InputError(cause, "date", advice=advice)


def _growing(tournament: Tournament, as_of: date) -> set[str]:
    """The files that go on after the list's date, unless they hold one tournament."""
    if tournament.starting_list or (has_rounds(tournament) and not is_long(tournament)):
        return set()
    return {game.source for game in tournament.pairings if game.on and game.on >= as_of}


def skipped_notes(as_of: date | None, first_game: date | None) -> list[Note]:
    """Whole months between a list and the first game may be those of a file that is missing."""
    if not (as_of and first_game and as_of < first_game):
        return []
    first = as_of if as_of.day == 1 else next_first_day(as_of, MONTH)
    end = month_of(first_game)
    return [notes.months_skipped(first, month_of(end - timedelta(1)))] if first < end else []


def far_notes(tournaments: Sequence[Tournament]) -> list[Note]:
    games = [game for each in tournaments for game in each.pairings]
    far = set(far_days(Counter(game.on for game in games if game.on)))
    return notes.far_dates(
        [Joined(", ", [place_of(game), game.on]) for game in games if game.on in far]
    )


def place_of(game: Pairing) -> str:
    return Joined(", ", [game.source, on_line(game.line)]) if game.line else game.source


def years_ahead(days: Collection[date], as_of: date | None) -> list[date]:
    """Those that come years after today and after all the earlier days: a slip in the year."""
    known = sorted({*days, as_of} if as_of else days)
    for at, day in enumerate(known[1:], 1):
        if day - max(known[at - 1], date.today()) > _IMPOSSIBLE:
            return [each for each in known[at:] if each in days]
    return []
