"""One player's games, and the events that hold them."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from elocalc.model import limits, values
from elocalc.model.errors import InputError, quote
from elocalc.model.frames import Frame, events_in, is_frame
from elocalc.model.message import Message
from elocalc.model.notebook import PlainRow, row_of
from elocalc.model.numbers import Number
from elocalc.model.periods import parse_list
from elocalc.model.score import Score, parse_score

Typed = Number | float | str


@dataclass(frozen=True, init=False)
class Game:
    """A game from one player's side: `Game(1600, "draw")`.

    Opponent and result are read as people type them. An opponent of `None` or `"unrated"` has
    no rating. The keywords describe the opponent and the game, for the rules that need them.
    """

    opponent: Number | None
    result: Score
    deviation: Number | None = None
    name: str = ""
    federation: str = ""
    title: str = ""
    partial: bool = False  # the opponent's rating rests on too few games to count in full
    bot: bool = False  # the opponent is a computer account
    colour: str = ""  # the player's own: "white", "black" or unknown
    round: int | None = None
    on: date | None = None

    def __init__(
        self,
        opponent: Typed | None,
        result: Score | Typed | None = Score.PENDING,
        *,
        deviation: Typed | None = None,
        name: str = "",
        federation: str = "",
        title: str = "",
        partial: bool = False,
        bot: bool = False,
        colour: str = "",
        round: int | None = None,
        on: date | None = None,
    ) -> None:
        rating: object = opponent
        if isinstance(opponent, str):
            rating, typed_deviation = values.split_deviation(opponent)
            rating, _ = values.split_index(rating)  # an opponent's index changes nothing
            deviation = deviation if typed_deviation is None else typed_deviation
            if opponent.strip().lower() == "bye":
                rating, result = None, Score.BYE
            elif values.is_unrated(rating):
                rating = None
        vars(self).update(  # as it is frozen
            opponent=None if rating is None else values.parse_rating(rating, "opponent"),
            result=parse_score(result),
            deviation=None if deviation is None else values.parse_deviation(deviation),
            name=name,
            federation=federation,
            title=title,
            partial=partial,
            bot=bot,
            colour=colour and values.parse_colour(colour),
            round=round,
            on=on,
        )

    def to_row(self) -> PlainRow:
        """`score` is None unless the game was played to a result."""
        details = {"colour": self.colour, "name": self.name, "opponent": self.opponent}
        return row_of(self, date=self.on, round=self.round, **details, score=self.result.points)


@dataclass(frozen=True, init=False)
class Event:
    """One tournament in a period. First day, starting rating and K default to the period's.

    `list` is the month of the list that it goes on, as "2026-03". A plan and a history follow it.
    """

    games: tuple[Game, ...]
    on: date | None = None
    rating: Number | None = None
    k: Number | None = None
    name: str = ""
    list: date | None = None

    def __init__(
        self,
        games: Iterable[Game] | Frame,
        *,
        on: date | str | None = None,
        rating: Typed | None = None,
        k: Typed | None = None,
        name: str = "",
        list: date | str | None = None,
    ) -> None:
        if is_frame(games):
            games, on = _of_frame(games, on)
        vars(self).update(  # as it is frozen
            games=tuple(games),
            on=None if on is None else values.parse_date(on),
            rating=None if rating is None else values.parse_rating(values.split_index(rating)[0]),
            k=None if k is None else values.parse_k(k, "k"),
            name=name,
            list=None if list is None else parse_list(list, "list"),
        )


def _of_frame(frame: Frame, on: date | str | None) -> tuple[Iterable[Game], date | str | None]:
    """A frame's games as one event, and its first day unless that is given."""
    events = events_in(frame)
    return as_games(events), on or events[0].on


class LongEvent(Event):
    """In a club's or a site's list, where a busy player's period may pass the limit on games."""


Games = Iterable[Game] | Iterable[Event] | Frame  # a frame is read by `takes_frames`


def as_events(games: Games) -> tuple[Event, ...]:
    """A period's events, given either those or the games of its only one."""
    if not isinstance(games, (tuple, Iterable)):  # the first is much the quicker test
        raise InputError(
            Message("This is not a list."),
            "games",
            advice=Message("Give a list of Game or of Event."),
        )
    items = tuple(games)
    events = tuple([item for item in items if isinstance(item, Event)])
    if not events or len(events) < len(items):
        events = (Event(items),)  # type: ignore[arg-type]  # checked on the next lines
    count = 0
    for event in events:
        count += 0 if isinstance(event, LongEvent) else len(event.games)
        for game in event.games:
            if not isinstance(game, Game):
                raise InputError(
                    Message("{value} is not a Game.", value=quote(game)),
                    "games",
                    advice=Message("Give a list of Game, or a list of Event."),
                )
    check_game_count(count)
    return events


def as_games(games: Games) -> tuple[Game, ...]:
    """A period's games in order, for a system that does not tell events apart."""
    return tuple(game for event in as_events(games) for game in event.games)


def check_game_count(count: int) -> None:
    if count > limits.MAX_GAMES:
        raise InputError(
            Message(
                "{count} games are too many for one player in one period. The most is {most}.",
                count=count,
                most=limits.MAX_GAMES,
            ),
            "games",
            advice=Message("Split them into periods."),
        )


def game_field(event_count: int, event_index: int, game_index: int) -> str:
    """The path of a game in a request, for `InputError.within`."""
    game = f"games[{game_index}]"
    return game if event_count == 1 else f"events[{event_index}].{game}"
