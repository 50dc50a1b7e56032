"""A request as every front door makes it: the JSON fields, with values as they were typed."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from elocalc.model import limits, values
from elocalc.model.change import Note
from elocalc.model.errors import InputError, quote
from elocalc.model.game import Event, Game, check_game_count
from elocalc.model.inputs import Input, parse_inputs
from elocalc.model.message import Message
from elocalc.model.score import Score, parse_score
from elocalc.systems.system import System

Request = Mapping[str, Any]
Filled = tuple[Request, tuple[Note, ...]]  # rows in place of files, and what the reading found

_A_GAME = '{"opponent": 1600, "result": "draw"}'
RATING = Input(
    "rating",
    Message("Your rating"),
    Message("Your published rating before these games."),
    "number",
    values.parse_rating,
    personal=True,
)
OPPONENT = Input(
    "opponent",
    Message("Opponent's rating"),
    Message("A rating, or 'unrated'."),
    "number",
    values.parse_rating,
)
RESULT = Input(
    "result",
    Message("Result"),
    Message(
        "1, 0.5 or 0 (win, draw, loss). ? is a game still to play, + or - is a "
        "forfeit, and bye is a bye."
    ),
    "text",
    parse_score,
)
NAME = Input(
    "name", Message("Name"), Message("The opponent's, or the event's."), "text", values.parse_text
)

NO_OPPONENT = (Score.BYE, Score.ABSENT, Score.FORFEIT_WIN, Score.FORFEIT_LOSS)


class Takes(NamedTuple):
    """The fields of a command under one system."""

    inputs: tuple[Input, ...]
    rows: tuple[Input, ...] | None = None  # where it takes `games`: what follows OPPONENT:RESULT
    events: tuple[Input, ...] | None = None  # where it takes `events`: what each may set
    data: tuple[Input, ...] = ()  # rows of a table, which only JSON and the library can give

    @property
    def names(self) -> set[str]:
        lists = {"games": self.rows, "events": self.events}
        taken = [name for name, inputs in lists.items() if inputs is not None]
        return {"system", *taken, *[each.name for each in (*self.inputs, *self.data)]}

    @property
    def row_inputs(self) -> tuple[Input, ...]:
        return _once_each((OPPONENT, RESULT, *(self.rows or ()), NAME))

    @property
    def event_inputs(self) -> tuple[Input, ...]:
        return _once_each((*(self.events or ()), NAME))

    def trim(self, request: Request) -> dict[str, Any]:
        """Only what is taken, for a request that was made from a file or for another command."""

        def rows(holder: Request) -> list[dict[str, Any]]:
            return [_only(row, row_names) for row in holder.get("games", ())]

        row_names = {each.name for each in self.row_inputs}
        kept = _only(request, self.names - {"games", "events"})
        events = request.get("events")
        if events and self.events is not None:
            own = {each.name for each in self.event_inputs}
            kept["events"] = [{**_only(event, own), "games": rows(event)} for event in events]
        elif self.rows is not None and (events or "games" in request):
            kept["games"] = [row for holder in events or [request] for row in rows(holder)]
        return kept


class Question(NamedTuple):
    """A request whose fields are known to belong to its command and system."""

    request: Request
    system: System
    takes: Takes
    notes: tuple[Note, ...] = ()  # from reading its files; the answer must carry them

    def parsed(self, inputs: Iterable[Input]) -> dict[str, Any]:
        """Those of `inputs` that were given, as keywords."""
        return parse_inputs(inputs, self.request)

    def required(self, needed: Input) -> Any:
        return needed.parse(self.request.get(needed.name), needed.name)

    def split_deviation(self, typed: object, field: str) -> tuple[object, str | None]:
        """`1500/80` as a rating and a deviation, in a system that has deviations."""
        rating, deviation = values.split_deviation(typed)
        if deviation is not None and all(each.name != "deviation" for each in self.system.inputs):
            if values.parse_rating(rating, field) < limits.LEAST_LIKELY_RATING:
                cause = Message(
                    "{value} looks like a score. Only a performance takes a score.",
                    value=quote(typed),
                )
            else:
                cause = Message(
                    "{value} has a deviation, but {system} does not use one.",
                    value=quote(typed),
                    system=self.system.label,
                )
            raise InputError(cause, field, advice=Message("Type a rating, such as 1850."))
        return rating, deviation

    def game(self, row: Request) -> Game:
        opponent = row.get("opponent")
        if type(opponent) is int and len(row) == 2 and "result" in row:
            return Game(opponent, row["result"])  # the usual row: nothing more to check
        result = parse_score(row.get("result"))
        if opponent is None and "opponent" in row:
            pass  # JSON's null is how answers write an unrated opponent
        elif values.is_blank(opponent):
            if result not in NO_OPPONENT:
                raise InputError(
                    Message("This is empty."),
                    "opponent",
                    advice=Message("Type a rating, or unrated."),
                )
            opponent = None
        self.split_deviation(opponent, "opponent")
        self.system.split_index(opponent, "opponent")
        check_fields(row, {each.name for each in self.takes.row_inputs}, self.system)
        game = Game(opponent, result, **parse_inputs(self.takes.row_inputs[2:], row))
        if game.deviation is not None:  # it may have been typed with the rating
            check_fields(["deviation"], {each.name for each in self.takes.rows or ()}, self.system)
        return game

    def events(self) -> tuple[Event, ...]:
        """The request's `events`, or its `games` as one event."""
        if "events" not in self.request:
            return (Event(self._games(self.request)),)
        if "games" in self.request:
            raise InputError(
                Message("Both games and events are given."),
                "events",
                advice=Message("Give only one of them."),
            )
        events = []
        own = self.takes.event_inputs
        for field, event in items(self.request, "events"):
            try:
                check_fields(event, {"games", *[each.name for each in own]}, self.system)
                rating, _ = self.system.split_index(event.get("rating"), "rating")
                given = parse_inputs(own, {**event, "rating": rating})
                events.append(Event(self._games(event), **given))
            except InputError as error:
                raise error.within(field) from None
        check_game_count(sum(len(event.games) for event in events))
        return tuple(events) or (Event(()),)

    def _games(self, holder: Request) -> list[Game]:
        games = []
        for field, row in items(holder, "games"):
            try:
                games.append(self.game(row))
            except InputError as error:
                raise error.within(field) from None
        return games


def items(holder: Request, name: str) -> Iterator[tuple[str, Request]]:
    """The objects in a list field, each with its path."""
    listed = holder.get(name) or []
    if not isinstance(listed, list):
        raise InputError(
            Message("{value} is not a list.", value=quote(listed)),
            name,
            advice=Message("Give a list of {name}.", name=name),
            page_advice=Message("Type the games again."),
        )
    if name == "games":
        check_game_count(len(listed))
    for index, item in enumerate(listed):
        if not isinstance(item, dict):
            fix = (
                Message("Give one such as {example}.", example=_A_GAME)
                if name == "games"
                else Message('Give one with a list of "games".')
            )
            raise InputError(
                Message("{value} is not an object.", value=quote(item)),
                f"{name}[{index}]",
                advice=fix,
                page_advice=Message("Type the games again."),
            )
        yield f"{name}[{index}]", item


def check_fields(given: Iterable[str], known: Collection[str], system: System) -> None:
    for name in given:
        if name not in known:
            raise InputError(
                Message(
                    "{name} is not an input here with {system}.",
                    name=quote(name),
                    system=system.label,
                ),
                quote(name)[1:-1],
                advice=Message("Leave it out, or use: {names}.", names=", ".join(sorted(known))),
                page_advice=Message("Leave it out."),
            )


def _only(fields: Request, names: Collection[str]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if name in names}


def _once_each(inputs: Iterable[Input]) -> tuple[Input, ...]:
    first: dict[str, Input] = {}
    for each in inputs:
        first.setdefault(each.name, each)
    return tuple(first.values())
