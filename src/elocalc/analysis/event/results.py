"""What an event did to each player."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import reduce
from itertools import islice
from operator import add

from elocalc.analysis.event.entries import EnteredPlayer
from elocalc.analysis.initial.rating import InitialRating, first_rating_as_listed
from elocalc.analysis.norms.event import NormFlag
from elocalc.analysis.performance import performance_in
from elocalc.analysis.scenarios import scenarios
from elocalc.engine.career import PlayerPeriod
from elocalc.model.change import (
    PERFORMANCE,
    Figure,
    GameChange,
    Note,
    RatingChange,
    Step,
    figure_of,
)
from elocalc.model.game import Event, Game
from elocalc.model.message import Message
from elocalc.model.notebook import PlainRow, row_of, short_repr
from elocalc.model.numbers import Number
from elocalc.model.score import Score
from elocalc.model.tournament import Pairing

MOST_PENDING = 15  # for each player and period; each rates that period three times over


@dataclass(frozen=True, slots=True)
class Pending:
    """A game still to play, and what each result would add to the player's change."""

    game: Game
    win: Decimal
    draw: Decimal
    loss: Decimal


@dataclass(frozen=True, slots=True, kw_only=True)
class PlayerResult:
    """A figure that does not exist is None, as the change of an unrated player.

    `rating` and `k` are those at the start. `rated_games` and `score` count the games that
    change the rating or, for an unrated player, those against rated opponents. `new_rating` is
    then their first rating, if the event earns one.
    """

    name: str
    id: str
    title: str
    federation: str
    rating: Number | None
    rating_source: str  # a key of K_SOURCES, or nothing for an unrated player
    rated_games: int
    score: Decimal
    performance: int | None
    periods: tuple[PlayerPeriod, ...]  # more than one where the event is rated month by month
    k: Number | None = None
    effective_k: Number | None = None
    k_source: str = ""  # a key of K_SOURCES
    k_assumed: bool = False
    expected: Decimal | None = None
    raw_change: Decimal | None = None
    change: Number | None = None
    new_rating: Number | None = None
    first_rating: InitialRating | None = None
    norms: tuple[NormFlag, ...] = ()
    pending: tuple[Pending, ...] = ()
    born: int | None = None
    index: int = 0  # among the tournament's players
    team: str = ""
    last_round_change: Decimal | None = None  # None if they have no rated game in that round

    @property
    def changes(self) -> list[RatingChange]:
        return [each.change for each in self.periods if each.change]

    @property
    def games(self) -> list[GameChange]:
        return [row for each in self.periods for row in each.games]

    @property
    def figures(self) -> tuple[Figure, ...]:
        """What only this system has, such as the new deviation."""
        return last.figures if (last := self.periods[-1].change) else ()

    @property
    def working(self) -> list[Step]:
        steps = list(self.first_rating.working) if self.first_rating else []
        for each in self.periods:
            if each.change and len(self.periods) > 1:
                day, rating = each.first_day, each.change.rating
                text = Message("From {day}, the rating is {rating}", day=day, rating=rating)
                steps.append(Step(text))
            steps += each.change.working if each.change else ()
        return steps

    @property
    def notes(self) -> list[Note]:
        answers = [self.first_rating, *self.changes]
        return list(dict.fromkeys(note for each in answers if each for note in each.notes))

    __repr__ = short_repr("name", "rating", "change", "new_rating", "games")

    def to_rows(self) -> list[PlainRow]:
        """A row for each game."""
        return [each.to_row() for each in self.games]


@dataclass(frozen=True, slots=True)
class GameCounts:
    read: int  # pairings of two players
    rated: int
    left_out: Mapping[str, int]  # by a key of `exclusions.REASONS`
    byes: int  # rounds without an opponent, which are not among those read

    @classmethod
    def of(cls, reasons: Counter[str], byes: int) -> "GameCounts":
        left_out = {reason: count for reason, count in sorted(reasons.items()) if reason}
        return cls(reasons.total(), reasons[""], left_out, byes)


@dataclass(frozen=True, slots=True)
class ListDifference:
    """Something that the event's file and FIDE's list do not agree on."""

    player: str
    field: str  # "rating", "id" or "title"
    given: str
    listed: str


@dataclass(frozen=True, slots=True)
class EventSummary:
    """One of the events in a file."""

    number: int
    name: str
    date: datetime.date | None
    time_control: str
    games: int


@dataclass(frozen=True, slots=True)
class TeamTotal:
    """The sums of one team's rows."""

    name: str
    players: int
    rated_games: int
    score: Decimal
    last_round_change: Decimal | None
    raw_change: Decimal | None


@dataclass(frozen=True, slots=True, kw_only=True)
class EventReport:
    """`players` are in order of starting rating, then of name."""

    event: str
    system: str
    date: datetime.date | None  # that chooses the rules, as given or from the file
    rules: datetime.date | None
    time_control: str
    players: tuple[PlayerResult, ...]
    counts: GameCounts
    notes: tuple[Note, ...]
    differences: tuple[ListDifference, ...] = ()
    events: tuple[EventSummary, ...] = ()  # all of the file's, where there are several
    number: int = 1  # this one's among them
    last_round: int | None = None  # the latest in which a game has been played
    teams: tuple[TeamTotal, ...] = ()  # in a team event, the largest gain first

    __repr__ = short_repr("event", "system", "date", "players", "notes")

    def to_rows(self) -> list[PlainRow]:
        """A row for each player, with any figures that only this system has."""
        columns = (
            "name",
            "id",
            "title",
            "federation",
            "rating",
            "k",
            "rated_games",
            "score",
            "expected",
            "raw_change",
            "change",
            "new_rating",
            "performance",
        )
        return [
            row_of(each, *columns, **{figure.name: figure.value for figure in each.figures})
            for each in self.players
        ]


def player_result(
    entry: EnteredPlayer,
    periods: Sequence[PlayerPeriod],
    index: int = 0,
    last_round: int | None = None,
) -> PlayerResult:
    player, changes = entry.player, [each.change for each in periods if each.change]
    games = [row.game for each in periods for row in each.games]
    counted = [row.game for each in periods for row in each.games if row.rated]
    if changes and entry.rating is not None:
        count, score = sum(c.rated_games for c in changes), sum(c.score for c in changes)
    else:
        count, score = len(counted), sum(game.result.points or 0 for game in counted)
    rating = changes[0].rating if changes and entry.rating is not None else None
    latest = [
        row.change
        for each in changes
        for row in each.games
        if last_round and row.game.round == last_round and row.rated
    ]
    first = None
    if entry.rating is None and counted and periods[0].period.system.lists.pools_results:
        unrated = [  # named, so that pauses between rounds do not split them
            Event(each.period.games, on=each.first_day, name=_part_name(each, len(periods)))
            for each in periods
            if not each.change
        ]
        first = first_rating_as_listed(unrated, periods[0].period.system.speed)
    start, last = (changes[0], changes[-1]) if changes else (None, None)
    source = "" if start is None or start.k is None else entry.k_source
    doubted = any(note.code == "k_assumed" for change in changes for note in change.notes)
    return PlayerResult(
        name=player.name,
        id=player.id,
        title=player.title,
        federation=player.federation,
        rating=rating,
        rating_source=entry.rating_source,
        rated_games=count,
        score=Decimal(score),
        performance=_performance(periods, games),
        periods=tuple(periods),
        k=start.k if start else None,
        effective_k=start.effective_k if start else None,
        k_source=source,
        k_assumed=doubted or source in ("rating", "seed", "title"),
        expected=None if rating is None else reduce(add, (each.expected for each in changes)),
        raw_change=None if rating is None else reduce(add, (each.raw_change for each in changes)),
        change=None if rating is None else sum(each.change for each in changes),
        new_rating=last.new_rating if last else first.rating if first else None,
        first_rating=first,
        pending=tuple(game for each in periods for game in islice(_pending(each), MOST_PENDING)),
        born=entry.keywords.get("born", player.born),
        index=index,
        team=player.team,
        last_round_change=None if rating is None else _total(latest),
    )


def _performance(periods: Sequence[PlayerPeriod], games: Sequence[Game]) -> int | None:
    """A whole event tells more than one player's games, so the system's own figure comes first."""
    system, change = periods[-1].period.system, periods[-1].change
    if system.performance and change:
        own = figure_of(change, PERFORMANCE)
        return None if own is None else int(own)
    return performance_in(system, games)


def last_round_of(games: Iterable[Game | Pairing]) -> int | None:
    """The latest round in which a game has been played, where the rounds are numbered."""
    played = (each.round for each in games if each.round and each.result.half_points is not None)
    return max(played, default=None)


def team_totals(players: Iterable[PlayerResult]) -> tuple[TeamTotal, ...]:
    teams: dict[str, list[PlayerResult]] = defaultdict(list)
    for player in players:
        if player.team:
            teams[player.team].append(player)
    totals = (
        TeamTotal(
            name,
            len(members),
            sum(each.rated_games for each in members),
            Decimal(sum(each.score for each in members)),
            _total(each.last_round_change for each in members),
            _total(each.raw_change for each in members),
        )
        for name, members in teams.items()
    )
    return tuple(sorted(totals, key=lambda team: (-(team.raw_change or 0), team.name)))


def _total(changes: Iterable[Decimal | None]) -> Decimal | None:
    known = [each for each in changes if each is not None]
    return reduce(add, known) if known else None


def _part_name(period: PlayerPeriod, parts: int) -> str:
    return Message("Games from {day}", day=period.first_day) if parts > 1 else Message("The event")


def _pending(held: PlayerPeriod) -> Iterator[Pending]:
    period, now = held.period, None
    for index, row in enumerate(held.games):
        if held.change and row.game.result is Score.PENDING and row.reason == "pending":
            # A section's figure cannot be compared with one player's estimates.
            now = now or (period.rate() if period.system.rate_section else held.change)
            after = scenarios(period, index)
            yield Pending(row.game, *(each.raw_change - now.raw_change for each in after))
