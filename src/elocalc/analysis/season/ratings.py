"""Where a player stands today in one system."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import Decimal
from itertools import takewhile
from typing import NamedTuple

from elocalc.analysis.initial.rating import first_rating_as_listed
from elocalc.analysis.norms import TitleNorm
from elocalc.analysis.performance import performance_in
from elocalc.analysis.scenarios import scenarios
from elocalc.analysis.season.checks import ListCheck, list_checks
from elocalc.analysis.season.targets import TargetRating, target_rating
from elocalc.engine.calendar import PlayedGame
from elocalc.engine.career import Career, PlayerPeriod
from elocalc.engine.driver import RatedRecord, rate_record
from elocalc.engine.first_rating_rules import rules_on
from elocalc.engine.first_ratings import after_unrated_period
from elocalc.engine.notes import system_notes
from elocalc.engine.period import Period
from elocalc.engine.player import PlayerMonth
from elocalc.model import limits
from elocalc.model.change import GameChange, Note
from elocalc.model.game import Event, Game
from elocalc.model.message import Day, Joined, Message
from elocalc.model.notebook import PlainRow, row_of, short_repr
from elocalc.model.numbers import Number
from elocalc.model.periods import MONTH, month_of, month_text, next_first_day
from elocalc.model.record import PlayedEvent, Record
from elocalc.model.score import PLAYED, Score
from elocalc.systems.system import System

MOST_PENDING = 30  # each rates its period three times over
LIST_EARLY = timedelta(1)  # a list may come out on the eve of its month


class Prospect(NamedTuple):
    """What one result of a game would bring, beside its points."""

    norm: str  # the title of a norm that it would complete, or nothing
    norm_is_sure: bool  # no federation or title is left to check
    reaches_target: bool


@dataclass(frozen=True, slots=True)
class GameFigure:
    """What a game did. One still to play has what each result would add."""

    index: int  # in its event
    game: Game
    on: date
    list: str
    expected: Decimal | None
    change: Number | None  # a site's own, where it is known
    reason: str  # a key of `exclusions.REASONS`, or nothing where it counts
    win: Decimal | None = None
    draw: Decimal | None = None
    loss: Decimal | None = None
    # For an unrated player: the first rating after a win, a draw and a loss, if any gives one.
    first_ratings: tuple[Number | None, ...] = ()
    prospects: Mapping[Score, Prospect] | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class EventFigure:
    index: int  # among the player's events
    name: str
    date: date
    list: str  # that it goes on; the last, for one that is rated month by month
    rating: Number | None  # at its start
    k: Number | None
    rated_games: int
    score: Decimal
    change: Number | None  # unrounded; None while the player is unrated
    performance: int | None  # from the games against rated opponents
    games: tuple[GameFigure, ...]
    period: Period | None = None  # the last that it is rated in
    norm: TitleNorm | None = None  # the nearest, in an event that could hold one

    @property
    def result(self) -> tuple[Decimal, int]:
        """The score and the number of games played, rated or not."""
        points = [p for each in self.games if (p := each.game.result.points) is not None]
        return Decimal(sum(points)), len(points)


@dataclass(frozen=True, slots=True)
class FirstRatingProgress:
    rated_games: int
    games_needed: int  # more
    calculated: int | None  # what the games so far give
    summary: str


@dataclass(frozen=True, slots=True)
class DueList:
    """The list in force, whose published figure the season lacks."""

    list: str
    computed: Number | None
    imported: int | None = None  # on the imported FIDE list of that month
    imported_k: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class SeasonRating:
    system: str
    label: str
    published: Number | None  # the latest
    published_list: str | None
    rating: Number | None  # on the list in force, published or computed
    live: Decimal | None  # unrounded, with every game so far
    moved: Decimal  # from `rating` to `live`; nothing where no game has been played since
    next_list: str
    new_rating: Number | None  # on that list
    k: Number | None  # today's
    k_assumed: bool
    index: int | None  # today's, where a rating has one
    estimate: bool
    online: bool  # it moves with each game, and has no lists
    due: DueList | None
    first_rating: FirstRatingProgress | None  # while the player is unrated
    target: TargetRating | None
    lists: tuple[ListCheck, ...]
    events: tuple[EventFigure, ...]
    notes: tuple[Note, ...]

    __repr__ = short_repr("system", "rating", "new_rating", "events", "notes")

    def to_rows(self) -> list[PlainRow]:
        """A row for each event."""
        columns = "name", "date", "list", "rating", "k", "rated_games", "score", "change"
        return [row_of(each, *columns) for each in self.events]


def season_rating(record: Record, system: System, today: date) -> tuple[SeasonRating, RatedRecord]:
    """With the record as far as it has been played."""
    events, published = record.events.get(system.name, ()), record.published.get(system.name, ())
    today, notes = _day_to_rate(record, system, today)
    now, following = month_of(today), next_first_day(today, MONTH)
    in_force, out = (_as_known_on(day, record, system) for day in (today, today + LIST_EARLY))
    latest = next(reversed(in_force.published[system.name]), None)
    checked = (latest and latest.as_of) or date.min
    if later := len(published) - len(out.published[system.name]):
        text = Message(
            "{count} published rating is left out, because it only counts after {today}.",
            "{count} published ratings are left out, because they only count after {today}.",
            count=later,
            today=today,
        )
        notes.append(Note("lists_ahead", text, {"lists": later, "date": today}))
    rated = so_far = rate_record(out, system)
    notes += rated.notes
    if latest and latest.rating and rated.doubtful and rated.doubtful.end < today:
        notes.append(_includes_note(latest.rating, checked, rated.doubtful.end))
    played = [_up_to(each, today) for each in events]
    if ahead := sum(map(_decided, events)) - sum(map(_decided, played)):
        text = Message(
            "The live rating leaves out {count} game that is dated after today, {today}.",
            "The live rating leaves out {count} games that are dated after today, {today}.",
            count=ahead,
            today=today,
        )
        notes.append(Note("games_ahead", text, {"games": ahead, "date": today}))
    if ahead or in_force.published != out.published:
        so_far = rate_record(
            replace(in_force, events={**record.events, system.name: played}), system
        )
    calculated = [each for each in rated.months if each.stated_rating is None]
    notes += system_notes([each for each in calculated if each.first_day >= checked])
    from_site = any(own.after for each in events for own in each.own)

    notes += system.lists.rest_notes(checked if latest else rated.start.as_of or today, today)

    standing, live = rated.career.on(today), _live(so_far, now)
    listed = rated.shown_on(now)
    since = any(month.changes for month in so_far.months if month.first_day >= now)
    k = system.lists.k_on(standing, today)
    due = not system.lists.by_last_day and any(checked < each.day <= now for each in rated.figures)
    due = due and not from_site
    target = record.targets.get(system.name)
    asked = Career(system, standing, {}).period((Event(()),), today)
    said = () if isinstance(asked.rating, str) else asked.rate().notes
    k_assumed = any(note.code == "k_assumed" for note in (*said, *system.lists.k_notes(standing)))
    return SeasonRating(
        system=system.name,
        label=system.label,
        published=latest.rating if latest else None,
        published_list=month_text(checked) if latest else None,
        rating=listed,
        live=live,
        moved=live - listed if since and live is not None and listed is not None else Decimal(0),
        next_list=month_text(following),
        new_rating=rated.shown_on(following),
        k=k,
        k_assumed=k_assumed,
        index=standing.index,
        estimate=any(change.estimate for month in calculated for change in month.changes),
        online=system.game_by_game or from_site,
        due=DueList(month_text(now), listed) if due else None,
        first_rating=_progress(so_far, today, listed=live is not None)
        if system.lists.saves_up and standing.rating is None
        else None,
        target=None if target is None else target_rating(target, live, asked),
        lists=() if from_site else list_checks(rated),
        events=tuple(_events(events, rated.months, system)),
        notes=tuple(dict.fromkeys(notes)),
    ), so_far


def _includes_note(rating: Number, month: date, end: date) -> Note:
    text = Message(
        "Does your rating of {rating} already include the event that ended on {day}? "
        "Until you say so, it is taken as the one before that event.",
        rating=rating,
        day=Day(end),
    )
    return Note("includes_assumed", text, {"rating": rating, "list": month, "date": end})


def _day_to_rate(record: Record, system: System, today: date) -> tuple[date, list[Note]]:
    """Today, unless nothing is known of the player's rating until a later list."""
    first = next((each.as_of for each in record.published.get(system.name, ())), None)
    if not first or first <= today or rate_record(record, system).start.as_of != first:
        return today, []
    text = Message(
        "The first published rating is for {list}, which is after {today}. So the ratings shown "
        "are those of {first}. To see an earlier day, add the rating of that month.",
        list=month_text(first),
        today=today,
        first=first,
    )
    return first, [Note("before_first_rating", text, {"list": first, "date": today})]


def _as_known_on(day: date, record: Record, system: System) -> Record:
    known = [each for each in record.published.get(system.name, ()) if (each.as_of or day) <= day]
    return replace(record, published={**record.published, system.name: known})


def _up_to(played: PlayedEvent, today: date) -> PlayedEvent:
    """With no result for a game of a later day."""
    event = played.event
    if (played.end or today) <= today:
        return played
    games = [
        replace(game, result=Score.PENDING)
        if (game.on or event.on or today) > today and game.result.points is not None
        else game
        for game in event.games
    ]
    return replace(played, event=replace(event, games=tuple(games)))


def _decided(played: PlayedEvent) -> int:
    return sum(game.result.points is not None for game in played.event.games)


def _live(rated: RatedRecord, now: date) -> Decimal | None:
    """The last figure, with what the lists still to come will round away."""
    open_ = [own for month in rated.months if month.first_day >= now for own in month.periods]
    rating = (rated.career.standing if open_ else rated.career.on(now)).rating
    if rating is None:
        return next((own.change.unrounded for own in reversed(open_) if own.change), None)
    rounded = [own.change for own in open_ if own.change and isinstance(own.after.rating, int)]
    if not rated.career.system.has_lists:  # the earlier events' rounding is final
        rounded = rounded[-1:]
    if rounded and rated.months[-1].stated_rating is not None:
        return Decimal(rating)
    return Decimal(rating) + sum(c.unrounded - c.new_rating for c in rounded if not c.below_floor)


def _progress(rated: RatedRecord, today: date, *, listed: bool) -> FirstRatingProgress:
    """`listed` says that a list still to come has the first rating."""
    if stored := rated.career.system.lists.progress(rated.career.standing, today):
        return FirstRatingProgress(stored.games, stored.needed, None, stored.summary)
    unrated = list(takewhile(lambda month: not month.changes, reversed(rated.months)))
    events = [
        replace(event, name=event.name or Message("The event of {day}", day=event.on))
        for month in reversed(unrated)
        for own in month.periods
        for event in own.period.events
    ]
    while sum(len(each.games) for each in events) > limits.MAX_GAMES:
        del events[0]
    needed = rules_on(today).games
    if not events:
        text: str = Message(
            "A first rating takes {games} games against rated opponents.", games=needed
        )
        if any(month.changes for month in rated.months):
            text = Message(
                "A new rating takes {games} games against rated opponents.", games=needed
            )
        return FirstRatingProgress(0, needed, None, text)
    first = first_rating_as_listed(events, rated.career.system.speed)
    text = first.missing or Message(
        "These games earn a first rating of {rating}.", rating=first.rating
    )
    if not (first.missing or listed):
        late = Message(
            "It is not published yet. If an event was reported late, move it to its list."
        )
        text = Joined(" ", [text, late])
    needed = max(0, needed - first.rated_games)
    return FirstRatingProgress(first.rated_games, needed, first.calculated, text)


def _events(
    events: Sequence[PlayedEvent], months: Sequence[PlayerMonth], system: System
) -> Iterator[EventFigure]:
    parts: dict[int, list[_RatedPart]] = defaultdict(list)
    allowance = iter(range(MOST_PENDING, 0, -1))
    for month in months:
        for part in _rated_parts(month, allowance):
            parts[part.event].append(part)
    for index, theirs in sorted(parts.items()):
        games = [game for part in theirs for game in part.games]
        counted = [each.game.result.points or 0 for each in games if not each.reason]
        changes = [part.change for part in theirs if part.change is not None]
        yield EventFigure(
            index=events[index].place,
            name=events[index].event.name,
            date=events[index].days[0],
            list=games[-1].list,
            rating=theirs[0].rating,
            k=theirs[0].k,
            period=theirs[-1].period,
            rated_games=len(counted),
            score=Decimal(sum(counted)),
            change=sum(changes) if changes else None,
            performance=performance_in(system, (each.game for each in games)),
            games=tuple(sorted(games, key=lambda each: each.index)),
        )


class _RatedPart(NamedTuple):
    """An event's games in one period."""

    event: int
    games: list[GameFigure]
    period: Period
    rating: Number | None = None
    k: Number | None = None
    change: Number | None = None


def _rated_parts(month: PlayerMonth, allowance: Iterator[int]) -> Iterator[_RatedPart]:
    """Each game still to play that is worked out takes one from the `allowance`."""
    name, played = month_text(next_first_day(month.first_day, MONTH)), iter(month.played)
    for own in month.periods:
        rows, change = enumerate(own.games), own.change
        for number, event in enumerate(own.period.events):
            games, from_site = [], False
            for _ in event.games:
                game, (place, row) = next(played), next(rows)
                from_site |= game.own.after is not None
                figures = (row.expected, _change_of(game, row), row.reason)
                figure = GameFigure(game.place[1], game.game, game.day, name, *figures)
                if row.reason == "pending" and next(allowance, 0):
                    figure = _with_each_result(figure, own, place)
                games.append(figure)
            if change is None:
                yield _RatedPart(game.place[0], games, own.period)
            elif change.events and not from_site:
                part = change.events[number]
                yield _RatedPart(
                    game.place[0], games, own.period, part.rating, part.k, part.raw_change
                )
            else:  # the games alone tell the event's share
                known = [each.change for each in games if each.change is not None]
                total = sum(known) if known else None if from_site else Decimal()
                yield _RatedPart(game.place[0], games, own.period, change.rating, change.k, total)


def _change_of(game: PlayedGame, row: GameChange) -> Number | None:
    before, after = game.own.rating, game.own.after
    if row.reason or before is None or after is None:
        return row.change
    # Chess.com tells only the rating after a game, so the change in the first one is not known.
    return None if before == after and not game.place[1] else after - before


def _with_each_result(figure: GameFigure, own: PlayerPeriod, place: int) -> GameFigure:
    """With what a win, a draw and a loss would give. `place` is the game's in its period."""
    period, change = own.period, own.change
    if change:
        win, draw, loss = (each.raw_change - change.raw_change for each in scenarios(period, place))
        return replace(figure, win=win, draw=draw, loss=loss)
    assert own.after.as_of
    played = (period.with_game(place, replace(figure.game, result=each)) for each in PLAYED)
    ratings = [after_unrated_period(own.before, each, own.after.as_of).rating for each in played]
    return replace(figure, first_ratings=tuple(ratings) if any(ratings) else ())
