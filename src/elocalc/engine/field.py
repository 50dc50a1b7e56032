"""A field of players rated against each other, period after period."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from elocalc.engine.career import Career, PlayerPeriod
from elocalc.engine.period import Period
from elocalc.engine.schedule import Batch, TournamentReport, schedule
from elocalc.engine.seats import Seat, SeatedGames, cards_of
from elocalc.model import periods
from elocalc.model.change import GameChange, RatingChange
from elocalc.model.errors import InputError, quote
from elocalc.model.game import Event, LongEvent
from elocalc.model.inputs import DATE
from elocalc.model.message import Message
from elocalc.model.numbers import Number
from elocalc.model.score import Score
from elocalc.model.standing import Standing
from elocalc.model.tournament import Pairing, Player
from elocalc.model.unchanging import unchanging
from elocalc.systems.exclusions import unplayed_result
from elocalc.systems.lists import Settings
from elocalc.systems.system import Entrant, StillUnrated, System


@unchanging
class RatedGame:
    """A pairing, and what it did for each side. A stranger or a bye has no key and no row."""

    report: int  # its place among the reports
    pairing: Pairing
    white: int | None
    black: int | None
    white_row: GameChange | None
    black_row: GameChange | None
    reason: str  # why it is left out; nothing where it changes either player's rating


@unchanging
class FieldPeriod:
    first_day: date
    as_of: date  # of the list that it leads to
    players: Mapping[int, PlayerPeriod]  # those who have a pairing in it
    games: Sequence[RatedGame]


class PlayerField:
    """Everyone's standing, moved on by `rate`. An idle player costs nothing until they are met.

    With `from_files`, a player who is not among the `standings`, or is there undated, takes what
    they lack from the files of their first period. One who still has no rating starts as the
    `newcomer`, if there is one. `published` standings take the place of the computed ones.
    Those who are known to be `unrated` take no rating from a file. `figures_only` is for a list,
    which shows no player's own calculation: notes of advice and games' details may be left out.
    """

    def __init__(
        self,
        system: System,
        standings: Mapping[int, Standing],
        settings: Settings | None = None,
        *,
        period: str = "",
        newcomer: Standing | None = None,
        published: Mapping[int, Sequence[Standing]] | None = None,
        from_files: bool = True,
        unrated: Iterable[int] = (),
        figures_only: bool = False,
    ) -> None:
        self.system, self.settings = system, settings or {}
        self.period = period or system.lists.periods[0]
        self.as_of = max(filter(None, (each.as_of for each in standings.values())), default=None)
        self.started: set[int] = set()  # those who were given the newcomer's rating
        self._newcomer, self._from_files = newcomer, from_files
        self._careers = {
            key: Career(system, each, self.settings, self.period, (published or {}).get(key, ()))
            for key, each in standings.items()
        }
        self._settled = {key for key, each in standings.items() if each.as_of} | {*unrated}
        self._shown = [each.keyword or each.name for each in system.row_inputs]
        self._rate = (figures_only and system.rate_in_list) or system.rate
        self._bare = figures_only and not system.row_inputs
        self._begun = False
        self._entered: set[tuple[int, int]] = set()  # each report's players who have played in it

    def rate(
        self, reports: Sequence[TournamentReport], undated: date | None = None
    ) -> Iterator[FieldPeriod]:
        """Rate them, a period at each step. `undated` is the day of games that have none."""
        lists = self.system.lists
        reports = [each if each.people else _with_people(each) for each in reports]
        for day, batches in schedule(
            reports,
            self.period,
            whole_events=lists.whole_events,
            by_last_day=lists.by_last_day,
            undated=undated,
        ):
            if not self._begun:
                self._begin(day)
            self.as_of = periods.next_first_day(day, self.period)
            yield self._rate_period(day, self.as_of, batches, reports)

    def standings(self) -> dict[int, Standing]:
        """The new list, as of the day after the last period."""
        lists, day = self.system.lists, self.as_of
        return {
            key: replace(
                career.listed(day) if day else lists.listed(career.standing, self.settings),
                as_of=day,
            )
            for key, career in self._careers.items()
        }

    def _begin(self, day: date) -> None:
        self._begun = True
        for career in self._careers.values():
            career.begin(day)

    def _rate_period(
        self, day: date, as_of: date, batches: Sequence[Batch], reports: Sequence[TournamentReport]
    ) -> FieldPeriod:
        playing = [(batch, _indexes(batch)) for batch in batches]
        met = self._meet(day, playing, reports)
        events: dict[int, list[Event]] = defaultdict(list)
        starts: dict[int, date | None] = {}
        cards: dict[int, SeatedGames] = {}
        kind = LongEvent if self.system.lists.newcomer else Event
        for batch, indexes in playing:
            report = reports[batch.report]
            own_day = batch.end if self.system.lists.by_last_day else batch.start
            on = self.settings.get(DATE.keyword, own_day)
            named = {"on": on, "name": report.tournament.name} if batches[1:] else {}
            seats = {index: self._seat(report, batch, index, day) for index in indexes}
            cards = cards_of(batch, seats)
            stated = self._stated_k(report, batch, seats, day)
            own = _own_ratings(report, seats) if report.late else {}
            for key, card in cards.items():
                games = [game for _, game in card]
                event = kind(games, rating=own.get(key), k=stated.get(key), **named)
                events[key].append(self._careers[key].event(event, batch.start))
                starts[key] = on

        section = self._rate_section(events, starts, cards) if self.system.rate_section else None
        # A game's own day stands as the last on which the player was active.
        moved = day if self.period in (periods.GAME, periods.EVENT) else as_of
        players = {}
        for key, theirs in events.items():
            career = self._careers[key]
            if section:
                period, change = section[key]
            else:
                period = career.period(theirs, starts[key])
                change = _rate(self._rate, period, met[key])
            players[key] = career.close(period, change, starts[key], moved)
        return FieldPeriod(day, as_of, players, list(_rated_games(batches, reports, players)))

    def _meet(
        self,
        day: date,
        playing: Sequence[tuple[Batch, Mapping[int, Number | None]]],
        reports: Sequence[TournamentReport],
    ) -> dict[int, Player]:
        """The period's players, with their careers brought up to it."""
        met: dict[int, Player] = {}
        for batch, indexes in playing:
            report = reports[batch.report]
            assert report.people
            for index, rating in indexes.items():
                if (key := report.people[index]) is None:
                    continue
                player = report.tournament.players[index]
                if key not in self._settled and rating not in (None, player.rating):
                    player = replace(player, rating=rating)
                met[key] = met[key].completed(player) if key in met else player
        for key, player in met.items():
            if key not in self._careers:
                self._careers[key] = Career(self.system, Standing(), self.settings, self.period)
            career = self._careers[key]
            standing = career.on(day)
            if key in self._settled and standing.rating and not (player.born or player.title):
                continue  # the file has nothing to add
            # A file's count of games is a national rating's, and says nothing of FIDE's K.
            # A K that changes with the career belongs to its event: see `_stated_k`.
            told = player
            if (player.games or player.k) and self.system.lists.derives_k:
                told = replace(player, games=None, k=None)
            if player.index and not self.system.takes("index"):
                told = replace(told, index=None)
            if self._from_files and (news := _news(standing, told, day, key in self._settled)):
                career.amend(**news)
            if self._from_files and player.title and not player.k:
                career.learn_title(player.title)
            self._settled.add(key)
            if self._newcomer and career.standing.rating is None:
                facts = self._newcomer.facts | career.standing.facts
                career.publish(Standing.of(self._newcomer.rating, facts, k_holds=standing.k_holds))
                self.started.add(key)
        return met

    def _stated_k(
        self, report: TournamentReport, batch: Batch, indexes: Iterable[int], day: date
    ) -> dict[int, int]:
        """The K that a report states for each player's first games in it. Its list's K wins."""
        assert report.people
        stated: dict[int, int] = {}
        if not (self._from_files and self.system.lists.derives_k):
            return stated
        for index in indexes:
            key, k = report.people[index], report.tournament.players[index].k
            if key is None or not k or (batch.report, index) in self._entered:
                continue
            self._entered.add((batch.report, index))
            if report.late or self._careers[key].on(batch.start or day).k is None:
                stated[key] = k
        return stated

    def _seat(self, report: TournamentReport, batch: Batch, index: int, day: date) -> Seat:
        assert report.people
        player, key = report.tournament.players[index], report.people[index]
        if key is None:
            return Seat(player, None, player.rating, True, {})
        career, lists = self._careers[key], self.system.lists
        standing = career.on(batch.start if batch.start and lists.whole_events else day)
        shown = {}
        if standing.own:
            own = lists.listed(standing, self.settings).own
            shown = {name: own[name] for name in self._shown if name in own}
        as_stated = index in report.stated or bool(report.late)
        return Seat(
            player,
            key,
            player.rating if as_stated else standing.rating,
            as_stated,
            shown,
            self._bare,
        )

    def _rate_section(
        self,
        events: Mapping[int, Sequence[Event]],
        starts: Mapping[int, date | None],
        cards: Mapping[int, SeatedGames],
    ) -> dict[int, tuple[Period, RatingChange | None]]:
        """Whoever stays unrated has no change, and a period with the opponents as they count."""
        assert self.system.rate_section
        asked = {key: self._careers[key].period(events[key], starts[key]) for key in events}
        places = {key: place for place, key in enumerate(asked)}
        entrants = [
            Entrant(
                self._careers[key].standing.rating,
                [(None if other is None else places[other], game) for other, game in cards[key]],
                period.keywords,
            )
            for key, period in asked.items()
        ]
        rated: dict[int, tuple[Period, RatingChange | None]] = {}
        for key, result in zip(places, self.system.rate_section(entrants), strict=True):
            if isinstance(result, StillUnrated):
                (event,) = asked[key].events
                counted = replace(event, games=tuple(result.games))
                rated[key] = replace(asked[key], events=(counted,)), None
            else:
                rated[key] = asked[key], result
        return rated


def _with_people(report: TournamentReport) -> TournamentReport:
    people = [None if each.unknown else each.person for each in report.tournament.players]
    return replace(report, people=people)


def _indexes(batch: Batch) -> dict[int, Number | None]:
    """Its players, each with the first rating that its games give them."""
    found: dict[int, Number | None] = dict.fromkeys(batch.idle)
    for each in batch.pairings:
        if found.get(each.white) is None:
            found[each.white] = each.white_rating
        if each.black is not None and found.get(each.black) is None:
            found[each.black] = each.black_rating
    return found


def _news(standing: Standing, player: Player, day: date, settled: bool) -> dict[str, Any]:
    """What a file adds to a standing. A settled one lacks nothing but, perhaps, a birth year."""
    if settled and not player.born:
        return {}
    told: dict[str, Any] = {"born": player.born if (player.born or 0) <= day.year else None}
    if not settled:
        told |= {"rating": player.rating, "k": player.k or None, "games_played": player.games}
    news = {n: v for n, v in told.items() if v is not None and getattr(standing, n) is None}
    if "rating" in news and player.index is not None:  # it belongs to that rating alone
        news["own"] = {"index": player.index, **standing.own}
    return news


def _own_ratings(
    report: TournamentReport, indexes: Iterable[int]
) -> dict[int | None, Number | None]:
    """By each player's key, their rating in the report."""
    assert report.people
    return {report.people[index]: report.tournament.players[index].rating for index in indexes}


def _rate(rate: Callable[..., RatingChange], period: Period, player: Player) -> RatingChange | None:
    if isinstance(period.rating, str):
        return None
    try:
        return rate(period.rating, period.events, **period.keywords)
    except InputError as error:
        if error.field == DATE.name:
            raise
        field = error.field if error.field in period.keywords else "file"
        cause = Message(
            "For {name}: {cause}", name=quote(player.name or player.id), cause=error.cause
        )
        raise InputError(cause, field, advice=error.advice, page_advice=error.page_advice) from None


def _rated_games(
    batches: Sequence[Batch],
    reports: Sequence[TournamentReport],
    players: Mapping[int, PlayerPeriod],
) -> Iterator[RatedGame]:
    rows = {key: iter(each.games) for key, each in players.items()}
    for batch in batches:
        people = reports[batch.report].people
        assert people
        for each in batch.pairings:
            white, black = people[each.white], None if each.black is None else people[each.black]
            first = None if white is None else next(rows[white])
            second = None if black is None else next(rows[black])
            if (white is not None and first and not first.reason and players[white].change) or (
                black is not None and second and not second.reason and players[black].change
            ):
                reason = ""
            elif each.result is Score.PENDING:
                reason = "pending"
            else:
                said = (first and first.reason) or (second and second.reason)
                reason = said or unplayed_result(each.result) or "unrated_opponent"
            yield RatedGame(batch.report, each, white, black, first, second, reason)
