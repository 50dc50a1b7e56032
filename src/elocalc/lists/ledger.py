"""What a run keeps of each period as the engine rates it: little, so that long runs stay small."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from elocalc.engine.career import PlayerPeriod
from elocalc.engine.field import FieldPeriod, RatedGame
from elocalc.lists.dates import is_played
from elocalc.lists.faults import result_text
from elocalc.lists.plan import RunOptions
from elocalc.lists.reports import Prepared
from elocalc.lists.result import GameErrors, ListGame, Prediction, Side, predict
from elocalc.model import periods
from elocalc.model.change import GameChange, Note
from elocalc.model.numbers import Number
from elocalc.model.score import PLAYED
from elocalc.model.standing import Standing
from elocalc.model.tournament import Pairing
from elocalc.systems.exclusions import unplayed_result

_POINTS = {result: float(result) for result in PLAYED}


@dataclass(slots=True)
class Account:
    """One player's run."""

    start: Standing  # in their first period
    baseline: Standing  # the last before `since`
    rated_games: int = 0
    reached: Number | None = None  # their last rating, also one that fell under the floor
    last_played: date | None = None
    begun: dict[tuple[int, date], date] = field(default_factory=dict)  # a first day in each event
    ratings: list[tuple[date, float]] = field(default_factory=list)  # for a site's charts
    reports: set[int] = field(default_factory=set)  # those in which they have met someone


class Move(NamedTuple):
    """One player's period."""

    day: date
    person: int
    opponent: int | None  # these two where a period is one game
    opponent_rating: Number | None
    before: Number | None
    after: Standing
    games: int
    score: float


class Ledger:
    def __init__(
        self,
        plan: RunOptions,
        prepared: Prepared,
        since: date | None,
        *,
        history: bool,
        games: bool,
    ) -> None:
        self.accounts: dict[int, Account] = {}
        self.count = 0  # of all the games
        self.games: list[ListGame] = []  # only for an audit or a site
        self.left_out: Counter[str] = Counter()
        self.moves: list[Move] = []  # only for a history
        self.said: dict[str, dict[int, Note]] = defaultdict(dict)  # by code, and by person
        # By report and person: the file's rating and the one used; an unrated player afterwards.
        self.differing: dict[tuple[int, int], tuple[Number, Number | None]] = {}
        self.unrated: dict[tuple[int, int], Standing] = {}
        self.first_ratings: dict[int, Number] = {}
        self.first_day: date | None = None
        self.spans_months = False
        self._plan, self._prepared, self._since, self._history = plan, prepared, since, history
        self._keeps_games = games
        self._sums = [0.0] * 5

    def add(self, period: FieldPeriod) -> None:
        self.first_day = self.first_day or period.first_day
        single = self._plan.period in (periods.GAME, periods.EVENT)
        day = period.first_day if single else period.as_of
        for game in period.games:
            self._add_game(game, period)
        for person, own in period.players.items():
            account, change, after = self.accounts[person], own.change, own.after
            if self._since and period.as_of <= self._since:
                account.baseline = after
            if change:
                account.rated_games += change.rated_games
                account.reached = change.new_rating
                for note in change.notes:
                    self.said[note.code].setdefault(person, note)
            if change.rated_games if change else after.rating is not None:
                if self._keeps_games and after.rating is not None:
                    account.ratings.append((day, float(after.rating)))
                if self._history:
                    self._add_move(day, person, own, period)

    def _add_move(self, day: date, person: int, own: PlayerPeriod, period: FieldPeriod) -> None:
        game = period.games[0]
        other = game.black if game.white == person else game.white
        rated = [row for row in own.games if row.rated]
        score = float(sum(row.score or 0 for row in rated))
        self.moves.append(
            Move(
                day,
                person,
                other,
                own.games[0].opponent,
                own.before.rating,
                own.after,
                len(rated),
                score,
            )
        )

    def _add_game(self, game: RatedGame, period: FieldPeriod) -> None:
        pairing, white, black = game.pairing, game.white_row, game.black_row
        scores: tuple[float | None, float | None] = None, None
        if is_played(pairing):
            black_result = pairing.black_result or pairing.result.opposite
            scores = _POINTS[pairing.result], _POINTS.get(black_result)
        if game.white is not None:
            self._enter(game, period, game.white, black, played=scores[0] is not None)
        if game.black is not None:
            self._enter(game, period, game.black, white, played=scores[1] is not None)
        reason = self._counted(game.report, game.reason)
        if self._keeps_games:
            first = _side(period, game.white, white, black, scores[0])
            second = _side(period, game.black, black, white, scores[1])
            self._keep(game.report, pairing, first, second, reason)
        if pairing.on and pairing.on < period.first_day:
            self.spans_months |= not self._prepared.reports[game.report].late
        if not reason and (expected := _expected(game)) is not None:
            predict(self._sums, scores[0] or 0, expected)

    def add_unplayed(self, report: int, pairing: Pairing) -> None:
        """A pairing that the engine is not given."""
        reason = self._counted(report, unplayed_result(pairing.result) or "pending")
        if self._keeps_games:
            players = self._prepared.reports[report].tournament.players
            white, black = (
                Side(None if at is None else players[at].person, None, None, None)
                for at in (pairing.white, pairing.black)
            )
            self._keep(report, pairing, white, black, reason)

    def _counted(self, report: int, reason: str) -> str:
        """Count a game, and give the reason under which it is left out, if it is."""
        self.count += 1
        if reason == "not_rated":
            reason = self._prepared.unfit[report] or reason
        if reason:
            self.left_out[reason] += 1
        return reason

    def _keep(self, report: int, pairing: Pairing, white: Side, black: Side, reason: str) -> None:
        assert pairing.on
        place = pairing.on, report, pairing.source, pairing.line
        self.games.append(
            ListGame(*place, result_text(pairing), pairing.coloured, white, black, reason)
        )

    def _enter(
        self,
        game: RatedGame,
        period: FieldPeriod,
        person: int,
        facing: GameChange | None,
        *,
        played: bool,
    ) -> None:
        """Put a game on one player's account. `facing` is their opponent's row."""
        own, day = period.players[person], game.pairing.on
        before = own.before
        if (account := self.accounts.get(person)) is None:
            account = self.accounts[person] = Account(before, before)
            if before.rating is not None:
                account.ratings.append((period.first_day, float(before.rating)))
        if played and day and self._prepared.dated and day >= (account.last_played or day):
            account.last_played = day
        if played and day and self._prepared.dated and self._plan.system.lists.by_last_day:
            event = game.report, period.first_day
            account.begun[event] = min(day, account.begun.get(event, day))
        if facing and game.report not in account.reports:
            account.reports.add(game.report)
            self._compare(game, person, facing.opponent)
        if played and before.rating is None:
            self.unrated[game.report, person] = own.after
            if own.after.rating is not None:
                self.first_ratings[person] = own.after.rating

    def _compare(self, game: RatedGame, person: int, used: Number | None) -> None:
        """The rating beside a player's first game in a report, with the one that counted."""
        pairing, tournament = game.pairing, self._prepared.reports[game.report].tournament
        is_white = game.white == person
        index = pairing.white if is_white else pairing.black or 0
        given = pairing.white_rating if is_white else pairing.black_rating
        given = given or tournament.players[index].rating
        if given and (used is None or abs(float(given - used)) >= 1):
            self.differing[game.report, person] = given, used

    @property
    def prediction(self) -> Prediction | None:
        return Prediction.of(*self._sums)


def add_errors(errors: GameErrors, period: FieldPeriod) -> None:
    """Add how far the ratings from before this period missed each of its results."""
    for game in period.games:
        if not game.reason and (expected := _expected(game)) is not None:
            pairing = game.pairing
            key = game.report, pairing.line, pairing.round, pairing.white, pairing.black
            missed = (float(pairing.result.points or 0) - expected) ** 2
            errors.by_game[key] = errors.by_game.get(key, 0) + missed
            errors.games += 1


def _expected(game: RatedGame) -> float | None:
    """The score that the ratings before the game expected of White."""
    white, black = game.white_row, game.black_row
    if white and white.expected is not None:
        return float(white.expected)
    return 1 - float(black.expected) if black and black.expected is not None else None


def _side(
    period: FieldPeriod,
    person: int | None,
    row: GameChange | None,
    facing: GameChange | None,
    score: float | None,
) -> Side:
    rating = facing.opponent if facing else None
    change: Number | None = None
    if person is not None and row is not None:
        own = period.players[person]
        rating = rating if facing else own.before.rating
        change = row.change if own.change and row.rated else None
        if own.change and change is not None and own.change.rated_games == 1:
            change = own.change.new_rating - own.change.rating  # with any floor and rounding
    return Side(
        person,
        None if rating is None else float(rating),
        score,
        None if change is None else float(change),
    )
